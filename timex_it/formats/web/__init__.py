"""Readers of articles as they are published: saved pages, feeds and Markdown.

All three pass through `html_text`, so the same markup gives the same text in each.
"""
