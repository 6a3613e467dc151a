"""A project on disk: its settings, its files, and reading and writing them safely."""
