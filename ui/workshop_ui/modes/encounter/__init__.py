"""Table mode: running a fight, and what comes after it."""
