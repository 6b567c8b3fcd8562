"""Ids, by which a log line or an outfit finds a wearer, a group or a piece whatever becomes of its name or place."""

Id = int

_last = 0


def new_id() -> Id:
    """Returns an id that nothing in this process has yet."""
    global _last
    _last += 1
    return _last


def reserve_ids(highest: Id) -> None:
    """Keeps `new_id` clear of the ids in a file that has been read."""
    global _last
    _last = max(_last, highest)
