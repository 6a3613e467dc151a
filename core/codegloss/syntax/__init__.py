"""What a source's tree says: its declarations, their comments and their facts."""
