"""Function names and doc comments from a small local model."""
