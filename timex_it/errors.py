"""The errors that users can cause. Their messages are complete: the command line prints them as they are."""


class TimexError(ValueError):
    """Base of every error that timex-it raises on purpose."""


class InputError(TimexError):
    """A file, record, date or option that cannot be used."""


class GrammarError(TimexError):
    """A fault in a grammar; the message names the file and the rule."""
