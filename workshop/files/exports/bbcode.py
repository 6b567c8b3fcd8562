"""A forum post in BBCode: the suit's figures, then a template for each armor and for the weapon."""

from collections.abc import Iterable

from workshop.files.exports.gear import Gear, Pair
from workshop.files.exports.sheet import Sheet
from workshop.model.items import Role

# Forums share no way to escape a tag, but none takes these wide brackets for one.
_HARMLESS = str.maketrans("[]", "［］")


def bbcode(sheets: Iterable[Sheet]) -> str:
    """Returns a post for each sheet."""
    return "\n".join(map(_post, sheets))


def escaped(text: str) -> str:
    """Keeps the user's text from being read as tags."""
    return text.translate(_HARMLESS)


def _post(sheet: Sheet) -> str:
    locations = [Pair(row.label, ", ".join(map(str, map(Pair, sheet.columns, row.values)))) for row in sheet.locations]
    blocks = [
        f"[b][u]{escaped(sheet.name)}[/u][/b]\n[i]{escaped(sheet.subtitle)}[/i]",
        _lines(sheet.headline + sheet.other_ratings + sheet.fighting),
        _lines(locations),
        *(_template(gear, "Worn on" if gear.role is Role.ARMOR else "Used as") for gear in sheet.protection),
        _template(sheet.weapon, "Attack") if sheet.weapon else "",
        _lines(Pair(gauge.track.label, gauge.reading) for gauge in sheet.gauges),
        _lines(sheet.belongings),
        "\n".join(f"[i]{escaped(text)}[/i]" for text in sheet.problems + sheet.remarks),
        f"[quote]{escaped(sheet.notes)}[/quote]" if sheet.notes else "",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _template(gear: Gear, use: str) -> str:
    opening = Pair("Name", gear.name), Pair("Weight", gear.weight)
    return _lines((*opening, *gear.figures, Pair(use, gear.use), Pair("Condition", gear.condition)))


def _lines(pairs: Iterable[Pair]) -> str:
    return "\n".join(f"[b]{escaped(label)}:[/b] {escaped(value)}" for label, value in pairs if value)
