"""Offers the catalog's figures to a campaign whose own copy of a type has others."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame

from workshop.base.wording import few
from workshop.files.campaign.items import fields_by_path
from workshop.model.campaign import Campaign
from workshop.rules import DEFAULT_RULES, SYSTEMS
from workshop_ui.modes.catalog.library import CatalogItem, users
from workshop_ui.widgets.basic import Line, button, column, label, row
from workshop_ui.widgets.theme import GRID, font

_MOST_LISTED = 14


def difference_text(old: CatalogItem, new: CatalogItem, rules: str) -> str:
    """Describes a change as in `AR 17 → 18; GURPS DR 6 → 7`, the chosen system's figures first."""
    fields = fields_by_path(new.role, *sorted(SYSTEMS.values(), key=lambda system: system.id != rules))
    pairs, parts = old.differences(new), []
    for path, field in fields.items():
        if path in pairs:
            owner = path.rpartition(".")[0]
            before, after = ("none" if value is None else field.show(value) for value in pairs[path])
            parts.append(f"{'' if owner in ('', rules) else f'{SYSTEMS[owner].name} '}{field.label} {before} → {after}")
    return ";  ".join(parts)


class Differences(QFrame):
    def __init__(self, take: Callable[[Sequence[CatalogItem]], None]) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.headline, self.details = Line(), label(wrap=True)
        self.headline.setFont(font(bold=True))
        self._pairs: list[tuple[CatalogItem, CatalogItem]] = []
        self._left: set[tuple[CatalogItem, CatalogItem]] = set()
        self._state: tuple[dict[str, tuple[CatalogItem, CatalogItem]], str, Campaign] = {}, "", Campaign(DEFAULT_RULES)
        self._take_all = button("Take all", lambda: take([new for _, new in self._pairs]), "Every one that differs.")
        self.recall = button("Show differences", self._recall, "Between the catalog and this campaign's copies.")
        """The page places this button. It shows when every difference has been left."""
        self.setLayout(
            row(
                (column(self.headline, self.details, spacing=2), 1),
                button(
                    "Take the catalog's",
                    lambda: take([self._pairs[0][1]]),
                    "The wearers get the new figures.",
                    "primary",
                ),
                self._take_all,
                button("Leave it", self._leave, "The wearers keep the figures that they have."),
                margin=GRID,
            )
        )

    def offer(self, differing: dict[str, tuple[CatalogItem, CatalogItem]], current: str, campaign: Campaign) -> None:
        """Shows the first difference that has not been left, starting with the current row's."""
        self._state = differing, current, campaign
        waiting = [pair for pair in differing.values() if pair not in self._left]
        self._pairs = sorted(waiting, key=lambda pair: pair[0].name != current)
        self.setVisible(bool(waiting))
        self.recall.setVisible(bool(differing) and not waiting)
        if not waiting:
            return
        old, new = self._pairs[0]
        wearers = users(campaign, old)
        who = f"{few(wearers)} still {'has' if len(wearers) == 1 else 'have'}" if wearers else "This campaign has"
        more = f" {len(waiting) - 1} more to go." if waiting[1:] else ""
        self.headline.setText(f"{who} a copy of {old.name} that differs from the catalog's.{more}")
        parts = difference_text(old, new, campaign.rules).split(";  ")
        rest = [f"and {len(parts) - _MOST_LISTED} more"] if parts[_MOST_LISTED:] else []
        self.details.setText("Campaign → catalog:  " + ";  ".join([*parts[:_MOST_LISTED], *rest]))
        self._take_all.setVisible(len(waiting) > 1)

    def leave(self, names: Sequence[str]) -> None:
        """Stops offering these differences until either side changes again."""
        self._left.update(self._state[0][name] for name in names if name in self._state[0])
        self.offer(*self._state)

    def _leave(self) -> None:
        self.leave([self._pairs[0][0].name])

    def _recall(self) -> None:
        self._left.clear()
        self.offer(*self._state)
