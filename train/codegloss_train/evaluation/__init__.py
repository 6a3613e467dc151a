"""Score a model on a corpus, or the whole product on a project."""
