"""How an operator turns down a reading that cannot be, such as 31 February, so that another may win."""


class Refused(Exception):
    """The words fit a rule, but name no possible time."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)
