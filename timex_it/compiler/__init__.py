"""Reads, checks and compiles the grammars. Knows nothing of the calendar."""
