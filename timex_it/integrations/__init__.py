"""timex-it inside other libraries. Each module imports its library, and nothing imports the modules."""
