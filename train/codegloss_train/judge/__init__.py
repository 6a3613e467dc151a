"""Fit the judge that decides which of the small model's sentences to trust."""
