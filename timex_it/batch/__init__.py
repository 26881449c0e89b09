"""Tagging many files: `plan` pairs inputs with outputs, `work` tags their records, `output` saves them."""
