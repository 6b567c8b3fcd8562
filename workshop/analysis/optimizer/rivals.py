"""The best armor for each stat. The search for lasting longest starts from these suits, and must match them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from workshop.analysis.optimizer.branching import Branch, Search
from workshop.analysis.optimizer.plainness import only_from, surplus_types
from workshop.analysis.optimizer.question import protections
from workshop.analysis.optimizer.stacks import StackBuilder
from workshop.analysis.optimizer.wardrobe import Wardrobe
from workshop.rules.api.choices import NOTHING
from workshop.rules.api.measures import Flags, Floats, Ints

_CHOICES_FOR_A_GUESS = 10


def first_guess(wardrobe: Wardrobe, room: Floats) -> Ints:
    """Quickly finds good armor for the system's first stat."""
    measure = wardrobe.measure(next(iter(protections(wardrobe.question.system))), wardrobe.present)
    hasty = StackBuilder(wardrobe, replace(measure, most_choices=_CHOICES_FOR_A_GUESS))
    return _best_armor(wardrobe, room, hasty, wardrobe.present, wardrobe.fits)


def rivals(wardrobe: Wardrobe, room: Floats, gears: Ints, is_good: Callable[[Ints], bool]) -> Iterator[Ints]:
    """Yields the best armor for each stat beside each pair of a shield and a ward, and good ones with fewer types."""
    for stat in protections(wardrobe.question.system).values():
        builder = None
        for gear in gears:
            # Gear changes which armor is best only for a stat that is worked out against an attack.
            if builder is None or stat.derived:
                builder = StackBuilder(wardrobe, wardrobe.measure(stat.key, gear))
            picks = _best_armor(wardrobe, room, builder, gear, wardrobe.fits)
            yield picks
            if is_good(picks) and (surplus := surplus_types(wardrobe, picks)):
                yield _best_armor(wardrobe, room, builder, gear, wardrobe.fits & only_from(wardrobe, picks, surplus))


def _best_armor(wardrobe: Wardrobe, room: Floats, builder: StackBuilder, gear: Ints, allowed: Flags) -> Ints:
    """The shield and the ward are those of the picks `gear`."""
    branch = Branch(wardrobe.gear_of(gear), builder, allowed, wardrobe.kept != NOTHING)
    picks = Search(wardrobe, room).run([branch], quickly=True)
    # What the stat has no use for, such as padding, stays on.
    return wardrobe.kept if picks is None else wardrobe.with_present_pieces(picks, room)
