"""How a sheet is to be read."""

from dataclasses import dataclass, replace

from workshop.base import limits
from workshop.base.errors import UserError, quoted
from workshop.base.fields import Field
from workshop.base.frozen import EMPTY, Frozen
from workshop.base.units import POUNDS
from workshop.files.campaign.items import fields_by_path
from workshop.files.spreadsheets.cells import read_cell, tidy
from workshop.files.spreadsheets.export import KINDS, SOURCE_COLUMNS
from workshop.files.spreadsheets.sheets import Sheet, letter
from workshop.model.items import ArmorType, Item, Weapon
from workshop.rules import SYSTEMS

AUTO = "auto"
"""As a fill-in: the category from the weight, or the look from the name."""
ROSTER_KINDS = ("suit", "piece", "log", "encounter", "campaign")
NAME = Field("name", "Name", "text", required=True, high=limits.NAME)
_KIND = Field("kind", "Armor or weapon", "choice", choices=tuple(KINDS), aliases=Frozen(armour="armor"))


@dataclass(frozen=True)
class Plan:
    rules: str
    kind: type[Item]
    """Of the rows that no `kind` column speaks for."""
    header: int
    """Its row's number, or 0 for none."""
    columns: Frozen[int]
    """The column of each figure, by its path."""
    fills: Frozen[str] = EMPTY
    """By path: the text for the rows that lack that figure."""
    decimal: str = ""
    """The decimal mark, if the user chose one."""
    weights: str = POUNDS
    """The unit of the weights that name none."""
    skipped: frozenset[int] = frozenset()
    mends: tuple[tuple[int, int, str], ...] = ()
    """Row, column and the text in place of the table's."""

    @property
    def mixed(self) -> bool:
        return "kind" in self.columns

    @property
    def targets(self) -> dict[str, Field]:
        return targets(self.kind, self.rules, mixed=self.mixed)

    def mapping(self, column: int, path: str | None) -> "Plan":
        """With that column giving that figure, or none."""
        others = {own: index for own, index in self.columns.items() if index != column and own != path}
        return replace(self, columns=Frozen(others | ({path: column} if path else {})))


def targets(kind: type[Item], rules: str, *, mixed: bool = False) -> dict[str, Field]:
    """What a column can give, by path, with the chosen system's figures first. `mixed` adds the other kind's."""
    systems = sorted(SYSTEMS.values(), key=lambda system: system.id != rules)
    found = {"name": NAME} | fields_by_path(kind, *systems)
    if mixed:
        other = fields_by_path(Weapon if kind is ArmorType else ArmorType, *systems)
        found |= {path: field for path, field in other.items() if path not in found}
    sources = {
        path: Field(path, f"Sources: {path.partition('.')[2]}", "text", high=limits.NOTES) for path in SOURCE_COLUMNS
    }
    return found | {"kind": _KIND} | sources


def check_fill(text: str, path: str, field: Field) -> None:
    """Refuses a fill-in that no row could take."""
    if path in ("name", "kind"):
        raise UserError(f"{path} must come from a column")
    if text != AUTO or path not in ("category", "look"):
        read_cell(text, field)


def row_kind(text: str) -> str | None:
    return _KIND.choice_named(tidy(text)) or (tidy(text) if tidy(text) in ROSTER_KINDS else None)


def column_title(sheet: Sheet, header: int, column: int) -> str:
    """Such as `C ("Weight")`."""
    headers = sheet.rows.get(header, ())
    text = " ".join(headers[column].split()) if column < len(headers) else ""
    return f"{letter(column)} ({quoted(text)})" if text else letter(column)
