"""Random edits, hits and deals, all undone, give back the same bytes."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from workshop.files.campaign.reader import loads
from workshop.files.campaign.writer import dumps
from workshop.files.disk import stamp
from workshop.play.bill import Estimate, pay
from workshop.play.entry import Scene, enter
from workshop.play.loot import give, loot
from workshop.play.trade import sell
from workshop.rules import SYSTEMS


def moves(session, random):
    campaign, wearer, items = session.campaign, session.wearer, session.items
    armor, other = random.choice(list(items.types.values())), random.choice(campaign.wearers)
    number = random.choice([event.number for event in campaign.log] or [1])
    some = [piece.id for piece in wearer.suit.pieces[:2]]

    def typed(text):
        return lambda: enter(Scene(campaign, [wearer.id], catalog=items), text).campaign

    def repaired():
        estimate = Estimate(campaign, campaign.wearers)
        return pay(estimate, estimate.everything())

    return {
        "equip": lambda: campaign.with_wearers(wearer.equip(armor, random.sample(list(wearer.body.slot), 3))),
        "wield": lambda: campaign.with_wearers(wearer.equip(random.choice(list(items.weapons.values())))),
        "rules": lambda: replace(campaign, rules=random.choice(list(SYSTEMS))),
        "rename": lambda: campaign.with_wearers(replace(wearer, name=f"Zoë {random.randint(1, 9)}")),
        "delete": lambda: campaign.without_wearers([other.id]) if campaign.wearers[1:] else campaign,
        "give": lambda: give(campaign, some, other, equip=True),
        "loot": lambda: loot(campaign, [other.id]),
        "sell": lambda: sell(campaign, some),
        "repair": repaired,
        "hit": typed("3d6 impact"),
        "correct": typed(f"#{number} 2d6"),
        "remove": typed(f"#{number} remove"),
    }


@pytest.mark.parametrize(("seed", "mode"), [(0, "Design"), (1, "Encounter"), (2, "Catalog")])
def test_everything_undone_gives_back_the_same_bytes(user, tmp_path, seed, mode):
    session, document, random, path = user.session, user.window.document, Random(seed), tmp_path / "a.toml"
    stack, done = session.undo_stack, set()
    user.tab(mode)
    document.save(path, stamp(path))
    texts = {0: path.read_text("utf-8")}
    for _ in range(60):
        name, move = random.choice(list(moves(session, random).items()))
        with session.refusing():
            session.edit(name, move())
            session.select(random.choice(session.campaign.wearers).id)
            done.add(name)
        texts[stack.index()] = dumps(session.campaign)
        if random.random() < 0.15:
            stack.undo()
            QApplication.processEvents()
            assert loads(texts[stack.index()]).wearers == session.campaign.wearers
    assert {"hit", "sell", "equip"} <= done and stack.index() > 20
    while stack.canUndo():
        stack.undo()
        assert dumps(session.campaign) == texts[stack.index()]
    assert not user.window.isWindowModified()
    document.save(path, stamp(path))
    assert path.read_text("utf-8") == texts[0]
