"""Doc comments: check, write and update them.

The tree gives the facts, a writer the sentences and a convention the layout. What differs between
languages is in each language's `docs.toml`.
"""
