"""Materials, upgrades and monster parts: what goes into a forum item's ratings."""

import re
from fractions import Fraction
from functools import lru_cache

import tomli

from workshop.base.errors import UserError, at_place, quoted
from workshop.base.frozen import Figures, Frozen
from workshop.base.numbers import exact, nearest
from workshop_resources import ROOT

MATERIALS: dict[str, list[int]] = tomli.loads((ROOT / "forum_materials.toml").read_text("utf-8"))
"""The lowest and highest Resilience of each."""
CRAFTS = {
    "resilience": ("enchanted", "embroidered", "refined"),
    "rating": ("enchanted", "embroidered", "refined"),
    "magic_defense": ("enchanted", "embroidered", "tailored"),
}
_BANDS = {name.lower(): band for name, band in MATERIALS.items()}
_PART = re.compile(r"(.*?)(?:\s+([0-9.]+)\s*%?)?", re.DOTALL)


@lru_cache(maxsize=1024)
def band(materials: str) -> tuple[int, int] | None:
    """The bands, averaged by proportion. None if there is no material, or one of the GM's own."""
    parts = []
    for text in filter(None, (part.strip() for part in materials.split(","))):
        match = _PART.fullmatch(text)
        assert match
        with at_place("materials"):
            proportion = exact(match[2] or 1)
        if proportion <= 0:
            raise UserError(f"materials: the proportion in {quoted(text)} must be above 0")
        parts.append((_BANDS.get(match[1].lower()), proportion))
    known = [(own, proportion) for own, proportion in parts if own]
    if not known or len(known) < len(parts):
        return None
    whole = sum(proportion for _, proportion in known)
    low, high = (nearest(Fraction(sum(own[end] * share for own, share in known), whole)) for end in (0, 1))
    return low, high


def base_resilience(figures: Figures) -> int:
    """Before upgrades. 0 for a weapon that has neither a figure nor a known material."""
    return int(figures["resilience"] or nearest(Fraction(sum(band(figures["materials"]) or ()), 2)))


def upgrades(figures: Figures, figure: str) -> int:
    return sum(int(figures[f"{craft}_{figure}"]) for craft in CRAFTS[figure])


def resilience(figures: Figures) -> int:
    return base_resilience(figures) + upgrades(figures, "resilience")


def magic_defense(figures: Figures) -> int:
    return int(figures["magic_defense"]) + upgrades(figures, "magic_defense")


def weapon_rating(figures: Figures) -> int:
    return 2 * int(figures["damage"] + figures["part_damage"]) + upgrades(figures, "rating")


def check_materials(figures: Figures) -> None:
    band(figures["materials"])


def check(figures: Figures) -> None:
    check_materials(figures)
    if not base_resilience(figures):
        raise UserError("resilience is missing, and no known material gives one")


def amended(figures: Figures, changed: str) -> Figures:
    """A new material brings its own Resilience, unless the present one suits it."""
    new = band(figures.get("materials", "")) if changed == "materials" else None
    if new and not new[0] <= figures.get("resilience", new[0]) <= new[1]:
        return figures.updated({"resilience": nearest(Fraction(sum(new), 2))})
    return figures


def band_note(figures: Figures) -> str:
    usual, own = band(figures["materials"]), base_resilience(figures)
    if not usual or usual[0] <= own <= usual[1]:
        return ""
    return f"has Resilience {own}, outside the {usual[0]}–{usual[1]} of {figures['materials']}"


def attack(figures: Figures) -> tuple[Figures, tuple[str, ...]]:
    made = Frozen(damage=figures["damage"] + figures["part_damage"])
    return made.updated({"boost": upgrades(figures, "rating") or None}), (figures["part_type"],)


def template(figures: Figures) -> list[tuple[str, str]]:
    lines: list[tuple[str, object]]
    if "defense" in figures:
        lines = [("Defense Rating", figures["defense"]), ("Magic Defense", magic_defense(figures))]
    else:
        part = " ".join(filter(None, (figures["monster_part"], figures["part_type"] and f"({figures['part_type']})")))
        lines = [
            ("Weapon Damage", figures["damage"] + figures["part_damage"]),
            ("Weapon Rating", weapon_rating(figures)),
            ("Monster Part", part),
        ]
    lines = [("Materials", figures["materials"]), *lines, ("Resilience Rating", resilience(figures) or "")]
    return [(label, str(value)) for label, value in lines if value != ""]
