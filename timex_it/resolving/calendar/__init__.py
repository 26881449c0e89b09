"""Arithmetic on periods. Knows nothing of the text."""
