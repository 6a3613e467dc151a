"""The writer of last resort, which only puts names and types into words."""
