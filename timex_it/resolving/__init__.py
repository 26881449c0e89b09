"""From meanings to values, against the document date, the tense and the time being spoken of."""
