"""The networks of two papers, on the decoder and the search of `codegloss.model`."""
