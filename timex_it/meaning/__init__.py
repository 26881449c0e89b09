"""What an expression means, before any date is known: typed values and the operators that build them."""
