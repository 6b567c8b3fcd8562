"""Random edits, hits and imports, all undone, give back the same bytes."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from tests.files.spreadsheets.support import read
from workshop.base.frozen import Frozen
from workshop.files.campaign.reader import loads
from workshop.files.campaign.writer import dumps
from workshop.files.spreadsheets.merge import CHOICES, merged
from workshop.model.body import SLOTS
from workshop.play.entry import enter
from workshop.play.loot import handed_over
from workshop.play.squad import squad
from workshop.rules import SYSTEMS


def moves(session, random):
    campaign, suit, items = session.campaign, session.suit, session.items
    armor, other = random.choice(list(items.types.values())), random.choice(campaign.suits)
    number = random.choice([entry.number for own in campaign.suits for entry in own.log] or [1])
    rows = [f"{name},heavy,{random.randint(1, 60)},{random.randint(5, 18)},40" for name in (armor.name, "Tin")]

    def typed(text):
        return lambda: enter(campaign, text, [suit.name], items.weapons, random).campaign

    def imported():
        table = read("\n".join(["name,category,weight,ar,sdc", *rows])).campaign(items)
        return merged(campaign, table, lambda _: random.choice(list(CHOICES)), items)

    return {
        "equip": lambda: campaign.with_suits(
            suit.equipped(armor, random.sample(SLOTS, 3), layer=random.random() < 0.5)
        ),
        "wield": lambda: campaign.with_suits(suit.wielding(random.choice(list(items.weapons.values())))),
        "rules": lambda: replace(campaign, rules=random.choice(list(SYSTEMS))),
        "rename": lambda: campaign.renamed(suit.name, f"Zoë {random.randint(1, 9)}"),
        "delete": lambda: campaign.without_suits([other.name]),
        "squad": lambda: campaign.with_suits(*squad(campaign, suit, Frozen(count=2))),
        "loot": lambda: handed_over(campaign, suit, suit.pieces[:2], other),
        "hit": typed("3d6 impact"),
        "hit all": typed("all: Halberd"),
        "correct": typed(f"#{number} 2d6"),
        "remove": typed(f"#{number} remove"),
        "import": imported,
    }


@pytest.mark.parametrize(("seed", "mode"), [(0, "Design"), (1, "Table"), (2, "Catalog")])
def test_everything_undone_gives_back_the_same_bytes(user, tmp_path, seed, mode):
    session, document, random, path = user.session, user.window.document, Random(seed), tmp_path / "a.toml"
    stack, done = session.undo_stack, set()
    user.tab(mode)
    document.save(path)
    texts = {0: path.read_text("utf-8")}
    for _ in range(60):
        name, move = random.choice(list(moves(session, random).items()))
        with session.refusing():
            session.edit(name, move(), choose=random.choice(session.campaign.suits).name)
            done.add(name)
        texts[stack.index()] = dumps(session.campaign)
        if random.random() < 0.15:
            stack.undo()
            QApplication.processEvents()
            assert loads(texts[stack.index()]).suits == session.campaign.suits
    assert {"hit", "import", "equip"} <= done and stack.index() > 20
    while stack.canUndo():
        stack.undo()
        assert dumps(session.campaign) == texts[stack.index()]
    assert not user.window.isWindowModified()
    document.save(path)
    assert path.read_text("utf-8") == texts[0]
