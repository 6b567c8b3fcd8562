"""The forum text's materials, and the Resilience that each gives."""

import re
from fractions import Fraction
from functools import lru_cache

import tomli

from workshop.base.errors import UserError, at_place, quoted
from workshop.base.numbers import exact, nearest
from workshop_resources import ROOT

MATERIALS: dict[str, list[int]] = tomli.loads((ROOT / "forum_materials.toml").read_text("utf-8"))
"""The lowest and highest Resilience of each."""
_BANDS = {name.lower(): band for name, band in MATERIALS.items()}
_PART = re.compile(r"(.*?)(?:\s+([0-9.]+)\s*%?)?", re.DOTALL)


@lru_cache(maxsize=1024)
def band(materials: str) -> tuple[int, int] | None:
    """Averages the bands of "Iron 3, Leather 1" by proportion. Returns None unless every material is known."""
    parts = []
    for text in filter(None, (part.strip() for part in materials.split(","))):
        match = _PART.fullmatch(text)
        assert match
        with at_place("materials"):
            proportion = exact(match[2] or 1)
        if proportion <= 0:
            raise UserError(f"materials: the proportion in {quoted(text)} must be above 0")
        parts.append((_BANDS.get(match[1].lower()), proportion))
    known = [(ends, proportion) for ends, proportion in parts if ends]
    if not known or len(known) < len(parts):
        return None
    whole = sum(proportion for _, proportion in known)
    low, high = (nearest(Fraction(sum(ends[end] * share for ends, share in known), whole)) for end in (0, 1))
    return low, high


def usual_resilience(materials: str) -> int:
    """Returns the middle of the materials' band, or 0 if they have none."""
    return nearest(Fraction(sum(band(materials) or ()), 2))
