"""LOC-BERT: a BERT that reads lines of code.

Chen, Kim and Choo, Novel Natural Language Summarization of Program Code via Leveraging Multiple
Input Representations (2021).
"""
