"""Find and read the doc comments that a source already has."""
