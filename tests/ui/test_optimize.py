from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QScrollArea

from tests.support import battered, dressed, made
from workshop.rules import SYSTEMS
from workshop.rules.api.goals import Goals
from workshop_ui.widgets.attack_picker import AttackPicker


class Optimizing:
    def __init__(self, user):
        self.user = user
        user.tab("Optimize")
        self.mode = user.window.mode("Optimize")

    def settle(self):
        self.user.qtbot.waitUntil(lambda: not self.mode.busy, timeout=60_000)
        return [card for card in self.mode.cards.cards if card.isVisible()]

    def cap(self, **caps):
        for key, text in caps.items():
            self.user.type(f"At most: {self.user.session.system.stat[key].label}", str(text))

    def tick(self, name, start):
        view = self.user.find(name)
        self.user.click_row(view, next(n for n in range(view.count()) if view.item(n).text().startswith(start)))

    def only(self, *searches):
        self.user.tab(self.user.find("Pieces and types").tabText(1))
        self.user.click("None")
        for text in searches:
            self.user.type("Search types", text)
            self.tick("Available types", text)

    @property
    def figures(self):
        rated = self.user.session.rated
        return rated.overall(rated.state)


@pytest.fixture
def shop(user):
    return Optimizing(user)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_five_suits_and_one_undo_step(user, shop, rules):
    user.rules(rules)
    before, steps = user.session.suit, user.session.undo_stack.count()
    shop.cap(weight=45, cost=900)
    cards = shop.settle()
    assert [card.accessibleName() for card in cards] == ["1. Proven best", *(f"{n}. Alternative" for n in range(2, 6))]
    assert len(shop.mode.plot.dots) > 2
    user.click("2. Alternative")
    user.click("Apply")
    assert user.session.suit.pieces == cards[1].offer.proposal.rated.suit.pieces
    assert 0 < shop.figures["weight"] <= 45
    assert 0 < shop.figures["cost"] <= 900
    assert not shop.mode.busy
    assert not user.find("Apply").isEnabled()
    assert user.session.undo_stack.count() == steps + 1
    user.click("Undo")
    assert user.session.suit == before
    assert not shop.mode.findChild(QScrollArea).horizontalScrollBar().maximum()


def test_keep_an_owned_helm_and_spend_400_gold(user, shop):
    user.session.edit_suit("wear", battered(user.session.suit, "palladium", Random(1)))
    helm = user.session.suit.piece_at("head")
    assert helm.wear
    shop.tick("Pieces to keep", "Head: Plate")
    user.choose("Stat", "SDC")
    shop.cap(cost=400)
    assert user.find("Kept pieces cost nothing").isChecked()
    first = shop.settle()[0]
    assert 390 < first.offer.proposal.spent <= 400
    assert "gold to buy" in first.accessibleDescription()
    user.click("Copy")
    lines = QApplication.clipboard().text().splitlines()
    assert (lines[0], lines[-1]) == ("Shopping list for Knight (Palladium)", "Kept: Plate (head)")
    assert lines[-2] == shop.mode.shopping.total.text()
    user.click("Apply")
    assert user.session.suit.piece_at("head") == helm
    user.click("Kept pieces cost nothing")
    assert 290 < shop.settle()[0].offer.proposal.spent <= 300


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_other_goals(user, shop, rules):
    user.rules(rules)
    shop.only("Padding", "Hide", "Plate (")
    shop.cap(weight="", cost="")
    found = {}
    for goal in ("Lightest to reach", "Cheapest to reach"):
        user.choose("Goal", goal)
        user.type("At least", "4")
        found[goal[0]] = shop.settle()[0].offer.proposal
        assert found[goal[0]].protection >= 4
        assert {piece.name for piece in found[goal[0]].new} <= {"Padding", "Hide", "Plate"}
    assert found["L"].figures["weight"] <= found["C"].figures["weight"]
    assert found["L"].figures["cost"] >= found["C"].figures["cost"]
    shop.only("Hide")
    user.choose("Goal", "Survives longest")
    first = shop.settle()[0]
    assert first.accessibleName() == "1. Best found"
    assert first.headline.startswith("Lasts ")


def test_the_curve_by_mouse_and_keys(user, shop):
    shop.cap(weight=20, cost=400)
    shop.settle()
    plot = user.find("Trade-off curve")
    weight, rating = plot.dots[-1]
    QTest.mouseClick(plot.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(int(plot.axes.x(weight)), 100))
    card = user.find("From the curve")
    assert weight > 20
    assert (card.isChecked(), card.headline, card.offer.warning) == (True, f"AR {rating:g}", "Over the weight cap")
    user.press("Left", "Left", "Left", "Left")
    user.click("Apply")
    assert (float(shop.figures["weight"]), shop.figures["ar"]) == plot.dots[-5]
    user.click("By cost")
    shop.settle()
    assert plot.figure.axis == "Cost (gold)"
    assert min(cost for cost, ar in plot.dots if ar == shop.mode.cards.cards[0].offer.proposal.protection) <= 400


def test_the_arrow_keys_choose_a_card(user, shop):
    cards = shop.settle()
    user.click("1. Proven best")
    user.press("Right", "Right")
    user.click("Apply")
    assert user.session.suit.pieces == cards[2].offer.proposal.rated.suit.pieces
    assert user.session.suit.stacks["hands"]
    user.press("Ctrl+Z")
    assert user.session.undo_stack.index() == 0


def test_a_system_with_no_money_and_no_goals_of_its_own(user, shop, monkeypatch):
    forum = SYSTEMS["forum"]
    monkeypatch.setitem(SYSTEMS, "forum", replace(forum, stats=forum.stats[:-1]))
    monkeypatch.setattr(forum.rated, "goals", staticmethod(lambda: Goals))
    user.click("By cost")
    user.rules("forum")
    shop.only("Padding", "Hide")
    first = shop.settle()[0]
    assert (first.headline, first.lines) == ("Defense 11", ["25 lb", ""])
    assert shop.mode.plot.figure.axis == "Weight (lb)"
    assert shop.mode.shopping.total.text() == "To buy: 25 lb"


def test_limbs_can_be_untied(user, shop):
    def alike():
        stacks = shop.settle()[0].offer.proposal.rated.suit.stacks
        names = {slot: [piece.name for piece in stack] for slot, stack in stacks.items()}
        return (names["left_arm"], names["left_leg"]) == (names["right_arm"], names["right_leg"])

    shop.cap(weight=35, cost=400)
    assert alike()
    user.click("Left and right alike")
    assert not alike()


def test_gurps_covers_the_whole_wearer_at_first(user, shop):
    user.rules("gurps")
    rated = shop.settle()[0].offer.proposal.rated
    assert all(rated.slot(rated.state, slot)["dr"] for slot in rated.system.slots)


def test_the_message_names_the_cap_or_field_in_the_way(user, shop):
    shop.tick("Pieces to keep", "Torso: Plate")
    shop.cap(weight=10)
    assert not shop.settle()
    assert shop.mode.message.text() == "The weight cap of 10 lb is in the way: the kept pieces alone come to 23.6 lb."
    assert not user.find("Apply").isEnabled()
    shop.cap(weight="-3")
    assert (shop.settle(), shop.mode.message.text()) == ([], "Mend the marked field first.")
    shop.cap(weight=40)
    assert len(shop.settle()) == 5
    shop.only()
    assert (shop.settle(), shop.mode.message.text()) == ([], "No type is available; tick some under Types.")


def test_a_search_can_be_cancelled_and_an_old_answer_never_lands(user, shop):
    shop.settle()
    user.choose("Goal", "Survives longest")
    assert not user.find("Apply").isEnabled()
    user.qtbot.waitUntil(lambda: shop.mode.progress.value() > 0)
    user.click("Cancel")
    assert (shop.mode.busy, shop.mode.message.text()) == (False, "The search was cancelled.")
    user.click("Search again")
    user.qtbot.waitUntil(lambda: shop.mode.progress.value() > 0)
    user.choose("Goal", "Most protection")
    shop.cap(weight=12)
    assert all(card.offer.proposal.figures["weight"] <= 12 and card.headline[:2] == "AR" for card in shop.settle())


def test_nothing_runs_in_a_hidden_mode(user, shop):
    user.choose("Goal", "Survives longest")
    user.tab("Design")
    assert not shop.mode.busy
    user.rules("sns")
    assert not shop.mode.busy
    user.tab("Optimize")
    assert shop.settle()[0].offer.proposal.rated.system.id == "sns"


def test_another_suit_brings_its_restrictions(user, shop):
    user.choose("Suit", "Druid")
    assert not any(piece.armor.metal for card in shop.settle() for piece in card.offer.proposal.new)


def test_names_stay_text_and_weights_follow_the_unit(user, shop):
    odd = made("<b>Łucja &", weight=10, palladium={"ar": 19, "sdc": 9})
    user.session.edit("add", user.session.campaign.with_suits(dressed((odd, "head"))))
    user.window.prefer("units", "kg")
    shop.cap(weight=5)
    assert shop.settle()[0].lines[0] == "4.49 kg"
    item = user.find("Shopping list").topLevelItem(0)
    assert item.text(0) == "<b>Łucja &"
    assert "&lt;b&gt;" in item.toolTip(0)


def test_a_typed_budget_is_the_only_cap(user, shop):
    assert shop.mode.asking.question().caps == {"cost": 784}
    shop.cap(cost=400)
    assert shop.mode.asking.question().caps == {"cost": 400}
    assert "Unticked pieces come off" in [own.text() for own in shop.mode.findChildren(QLabel) if own.isVisible()]


def test_the_attack_is_asked_for_only_where_it_counts(user, shop):
    attack = shop.mode.findChild(AttackPicker)
    assert not attack.isVisible()
    for box, text, asked in (("Stat", "DR", True), ("Stat", "SDC", False), ("Goal", "Survives longest", True)):
        user.choose(box, text)
        assert attack.isVisible() == asked
