"""Compares a system's expressions with the gold's. It knows the document model, and nothing of the tagger."""
