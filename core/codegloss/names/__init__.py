"""Suggest names for functions, and find the names that mislead."""
