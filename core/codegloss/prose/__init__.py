"""The sentences of a doc comment."""
