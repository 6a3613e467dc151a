"""The writer that asks the small model, and keeps the drafts that pass the checks."""
