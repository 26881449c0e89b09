"""What the words around an expression show: its sentence, its tense, its place on the page."""
