"""The party's stash: looting the fallen into it, and giving or selling what is there."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QMenu, QPushButton

from workshop.base.numbers import counted
from workshop.model.campaign import Campaign
from workshop.model.group import PARTY
from workshop.model.ids import Id
from workshop.model.piece import Fit, Piece
from workshop.model.wearer import Wearer
from workshop.play import loot
from workshop.play.lots import Lot, appraise, lots_of
from workshop.play.trade import money
from workshop_ui.modes.encounter.aftermath.lot_table import LotRow, LotTable
from workshop_ui.state.session import Session
from workshop_ui.widgets import trading
from workshop_ui.widgets.basic import button, column, label, no_mnemonic, row, tip
from workshop_ui.widgets.commands import add_command
from workshop_ui.widgets.item_views import check_state
from workshop_ui.widgets.view import View

_FITS, _KEEP = 3, 4


class Stash(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._listed: object = None
        self.table = LotTable(session, "Stash", "Fits", "Keep")
        self.table.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.table.itemChanged.connect(self._ticked)
        self.table.itemSelectionChanged.connect(self._show_buttons)
        self._loot_fallen = button("Loot the fallen", lambda: self._loot(self._fallen()), role="primary")
        self._loot_all = button("Loot everyone", lambda: self._loot(self._foes()), "Also those who are still standing.")
        self._give = button("Give to…", hint="Or drag the loot onto a member of the party.")
        self._takers = QMenu(self)
        self._takers.aboutToShow.connect(self._list_takers)
        self._give.setMenu(self._takers)
        self.equip = QCheckBox("Equip")
        self.equip.setChecked(True)
        self.equip.setToolTip(tip("The taker puts on what fits. Whatever comes off goes to the pack."))
        self._sell = button("Sell", lambda: trading.sell(session, self, self.table.selected_pieces()))
        hint = "Sells all that is not ticked to keep, and shares the money equally."
        self._sell_rest = button("Sell the rest", lambda: trading.sell(session, self, self._unwanted()), hint)
        top = row(label("Loot", "title"), None, self._loot_all, self._loot_fallen)
        bottom = row(self._give, self.equip, None, self._sell, self._sell_rest)
        self.setLayout(column(top, (self.table, 1), bottom))

    def _foes(self) -> list[Wearer]:
        encounter = self.session.encounter
        return list(filter(loot.has_loot, self.session.campaign.members(encounter.id))) if encounter else []

    def _fallen(self) -> list[Wearer]:
        return list(filter(self.session.system.is_down, self._foes()))

    def _loot(self, foes: list[Wearer]) -> None:
        """Looting the last of an encounter also takes its stash."""
        camp = self.session.encounter if len(foes) == len(self._foes()) else None
        with self.session.refusing():
            trading.pay(self.session, self, "loot", loot.loot(self.session.campaign, [foe.id for foe in foes], camp))

    def give(self, piece_ids: Collection[Id], taker_id: Id) -> None:
        campaign, taker = self.session.campaign, self.session.campaign.by_id[taker_id]
        with self.session.refusing():
            given = loot.give(campaign, piece_ids, taker, self.equip.isChecked())
            trading.pay(self.session, self, f"give to {taker.name}", given)

    def _list_takers(self) -> None:
        self._takers.clear()
        piece_ids = [piece.id for piece in self.table.selected_pieces()]
        for member in self.session.campaign.members(PARTY):
            add_command(self._takers, no_mnemonic(member.name), partial(self.give, piece_ids, member.id))

    def refresh(self) -> None:
        campaign, encounter = self.session.campaign, self.session.encounter
        party, foes, fallen = campaign.members(PARTY), self._foes(), self._fallen()
        _offer(self._loot_fallen, f"Loot the {len(fallen)} fallen" if len(fallen) > 1 else "Loot the fallen", fallen)
        self._loot_all.setVisible(len(foes) > len(fallen) or bool(encounter and encounter.stash and not foes))
        waiting = f"{counted(len(fallen), 'foe')} of {encounter.name} can be looted." if encounter and fallen else ""
        self.table.empty_text = f"The stash is empty. {waiting or 'Foes who go down in the fight can be looted here.'}"
        if (listed := _listing(campaign)) != self._listed:
            self._listed = listed
            self._fill(party)
        self.table.viewport().update()
        self._show_buttons()

    def _fill(self, party: list[Wearer]) -> None:
        campaign = self.session.campaign
        appraised = [(lot, appraise(campaign, lot)) for lot in lots_of(campaign.party.stash, Fit())]
        appraised.sort(key=lambda pair: (-pair[1].price, -pair[1].condition))
        upgrades = loot.upgrades(campaign, [lot for lot, _ in appraised])
        stat, rows = self.session.system.main_stat, []
        for index, (lot, appraisal) in enumerate(appraised):
            names, reason = [member.name for member in party if loot.can_wear(member, lot)], ""
            if upgrade := upgrades.get(index):
                before, after = (stat.show(round(figure, 1)) for figure in upgrade[1:])
                reason = f"{upgrade.wearer.name[:16]}: {'mean ' * stat.per_slot}{stat.label} {before} → {after}"
            rows.append(
                line := self.table.make_row(
                    lot, appraisal, _who(names, len(party)) if lot.pieces[0].slots else "", reason
                )
            )
            line.setToolTip(_FITS, tip(", ".join(names[:20])))
            keep = lot.pieces[0].keep
            line.setCheckState(_KEEP, check_state(bool(upgrade) or _is_special(lot) if keep is None else keep))
        self.table.set_rows(rows)

    def _ticked(self, line: LotRow, column: int) -> None:
        if column == _KEEP:
            campaign = self.session.campaign.with_pieces(
                replace(piece, keep=_is_kept(line)) for piece in line.lot.pieces
            )
            # The table shows this already, and filling it again would lose the selection.
            self._listed = _listing(campaign)
            self.session.edit("change what is kept", campaign)
            self._show_buttons()

    def _unwanted(self) -> list[Piece]:
        return [piece for line in self.table.rows if not _is_kept(line) for piece in line.lot.pieces]

    def _show_buttons(self) -> None:
        campaign, chosen = self.session.campaign, self.table.selectedItems()
        rest = [line.appraisal.value for line in self.table.rows if not _is_kept(line)]
        self._give.setEnabled(bool(chosen and campaign.members(PARTY)))
        self._sell.setEnabled(bool(chosen))
        _offer(self._sell_rest, f"Sell the rest for {money(campaign, sum(rest))}" if rest else "Sell the rest", rest)


def _listing(campaign: Campaign) -> object:
    """Returns all that the table's rows depend on."""
    suits = [(member.name, member.suit, member.restrictions) for member in campaign.members(PARTY)]
    return campaign.party.stash, campaign.rules, campaign.house, campaign.resale, suits


def _offer(action: QPushButton, text: str, subjects: Collection[object]) -> None:
    action.setText(no_mnemonic(text))
    action.setEnabled(bool(subjects))


def _is_kept(line: LotRow) -> bool:
    return line.checkState(_KEEP) == Qt.CheckState.Checked


def _is_special(lot: Lot) -> bool:
    """A piece with a name or figures of its own is no junk."""
    first = lot.pieces[0]
    return bool(first.own_name or first.basics or first.blocks)


def _who(names: list[str], party_size: int) -> str:
    if len(names) in (0, party_size):
        return "everyone" if names else "nobody"
    return names[0][:16] if len(names) == 1 else f"{len(names)} of {party_size}"
