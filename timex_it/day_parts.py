"""The hours of the parts of the day, for the resolver and for intervals alike."""

# By TIMEX's code: the first hour and the hour after the last, counted from the day's midnight.
# A night belongs to the day on which it begins.
HOURS = {"MO": (6, 12), "AF": (12, 18), "EV": (18, 24), "NI": (22, 30), "DT": (6, 18)}


def part_at(minutes: int) -> str:
    """The code of the part that holds a time, given in minutes from midnight. Late evening is evening."""
    hour = minutes // 60
    return next((code for code, (first, end) in HOURS.items() if first <= hour < end), "NI")
