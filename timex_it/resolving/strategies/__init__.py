"""One module for each thing that words can leave open, with its strategies from the strongest to the weakest.

A strategy is a small function that looks at one kind of evidence. Its docstring is the reason that `explain`
gives, and its examples are in tests/strategies.txt.
"""
