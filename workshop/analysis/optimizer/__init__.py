"""Finds the best suit within caps, and what to buy next. `advice.advise` is the way in.

The modules share these words:

- A *choice* is one thing that can be put on, and a *group* is slots that wear the same.
- *Picks* are a suit, as the number of a choice for each group and category.
- A *burden* is a stat that can be capped, such as weight or cost. *Room* is what the caps allow of each burden.
- A *survey* tries many changes on one suit. A *combination* takes the best of those changes, part by part of the body.
- A *rival* is the best suit for a stat, which the search for lasting longest must match.

docs/development/optimizer.md explains the two searches.
"""
