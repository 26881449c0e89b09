"""From text to trees of meanings. Knows nothing of the document date."""
