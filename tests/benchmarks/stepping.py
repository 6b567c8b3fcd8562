"""Times work that yields between its steps, as the window's jobs do."""

from time import perf_counter


def stepped(steps):
    """The result, and the milliseconds of the whole and of the longest step."""
    start = last = perf_counter()
    longest = 0
    try:
        while True:
            next(steps)
            longest, last = max(longest, perf_counter() - last), perf_counter()
    except StopIteration as stop:
        return stop.value, 1000 * (perf_counter() - start), 1000 * max(longest, perf_counter() - last)
