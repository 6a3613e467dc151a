"""What each name in a project means, worked out on demand from the per-language queries."""
