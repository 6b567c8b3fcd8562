"""Numbers, dice, units, declared fields, errors and limits. Nothing here knows about armor."""
