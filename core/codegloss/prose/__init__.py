"""The sentences of a doc comment. `choice.py` picks the writers, each of which has a folder."""
