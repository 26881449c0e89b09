"""The stand-off files of the brat editor: a text in NAME.txt, and its annotations in NAME.ann."""
