"""The writer that puts a function's contract into words. They are true by construction."""
