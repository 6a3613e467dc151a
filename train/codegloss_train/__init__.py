"""Corpora, training recipes and evaluation."""
