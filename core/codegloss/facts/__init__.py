"""Facts that the syntax tree gives about a function."""
