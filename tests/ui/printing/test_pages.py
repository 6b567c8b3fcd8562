import io
import shutil
import subprocess
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from tests.support import battered, dressed, knight, made, random_wearer, worn_to
from workshop.base import limits
from workshop.base.frozen import Frozen
from workshop.files.catalog import example, shipped
from workshop.files.exports.pack import PAPERS, Pack
from workshop.files.exports.sheet import Gauge, Sheet
from workshop.model.campaign import Campaign
from workshop.model.suit import Suit
from workshop.rules import SYSTEMS
from workshop.rules.api.results import Track
from workshop_ui.modes.printing import boxes
from workshop_ui.modes.printing.canvas import Canvas
from workshop_ui.modes.printing.document import MARGIN, Document
from workshop_ui.modes.printing.lettering import FINE, width_of
from workshop_ui.modes.printing.pdf import without_window

pytestmark = pytest.mark.usefixtures("qapp")


def pack(*suits, rules="palladium", **options):
    return Pack(Campaign(rules), suits, **options)


def texts(pack):
    pages = PdfReader(io.BytesIO(without_window(pack)), strict=True).pages
    return [page.extract_text().replace("\n", " ") for page in pages]


def wall(sdc, left, **wearer):
    return worn_to(dressed((made("Wall", palladium={"ar": 15, "sdc": sdc}), "all"), **wearer), left)


def dragon():
    """It has all 26 tracks of the forum rules."""
    extras = Frozen(forum=Frozen(natural_defense=5, natural_resilience=40, shield_defense=9, shield_resilience=80))
    layers = ("Adamantite plate", "all"), ("Fine steel mail", "all"), ("Embroidered robes", "all")
    return dressed(*layers, blocks=extras, no_metal=True).wielding(shipped().weapons["Claymore"])


def painted(document, index):
    image = QImage(document.width, document.height, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        document.paint(painter, index, QRectF(image.rect()))
    return image


@pytest.fixture
def lettered(monkeypatch):
    """Each text that is painted, with its place on the page."""
    found, original = [], Canvas.text

    def text(canvas, x, middle, text, style, align=0):
        width = width_of(text, style)
        own = (x - align * width, middle - 0.35 * style.size, width, 0.7 * style.size)
        found.append((text, canvas._painter.transform().mapRect(QRectF(*(FINE * length for length in own)))))
        original(canvas, x, middle, text, style, align)

    monkeypatch.setattr(Canvas, "text", text)
    return found


@pytest.mark.parametrize("cards", [False, True])
def test_thresholds_hit_points_and_the_rules_are_printed(cards):
    (text,) = texts(pack(worn_to(knight(name="Łucja <b>&", harm=3), 93), cards=cards))
    for part in ("Łucja <b>&", "93 of 102", "51: AR 13 from here", "34: AR 11 from here", "17 of 20", "49.5 lb"):
        assert part in text
    assert SYSTEMS["palladium"].summary in text


@pytest.mark.skipif(not shutil.which("pdfinfo"), reason="needs poppler")
def test_poppler_finds_no_fault_and_no_picture():
    data = without_window(pack(knight(name="Łucja <b>& (x")))
    info = subprocess.run(["pdfinfo", "-"], input=data, capture_output=True, check=True)
    assert ("Łucja <b>& (x" in info.stdout.decode(), info.stderr) == (True, b"")
    reader = PdfReader(io.BytesIO(data), strict=True)
    assert (reader.xmp_metadata.dc_title["x-default"], len(reader.pages[0].images)) == ("Łucja <b>& (x", 0)


def test_four_cards_share_a_page():
    first, second = texts(pack(*(knight(name=f"Guard{number}") for number in range(5)), cards=True))
    assert ([f"Guard{number}" in first for number in range(5)], "Guard4" in second) == ([True] * 4 + [False], True)


def test_the_reminder_has_rulings_house_rules_and_all_of_the_encounters_notes():
    notes = Frozen(Bridge="\n".join(f"Secret{number}." for number in range(80)))
    campaign = Campaign(house_rules=Frozen(palladium=Frozen(ties_get_through=True)), encounter_notes=notes)
    own = Pack(campaign, (knight(encounter="Bridge", notes="Secret"),), reminder=True)
    text = " ".join(texts(own)[1:])
    assert all(part in text for part in ("Ties get through", campaign.system.rulings[0].text, *notes["Bridge"].split()))
    assert "Secret" not in " ".join(texts(replace(own, for_player=True)))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("cards", [False, True])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_no_text_overlaps_or_leaves_the_margins(lettered, rules, cards, paper):
    random = Random(rules)
    long = dressed((replace(shipped().types["Plate"], name="W" * 200), "all"), name="🐉Ж" * 100, notes="word " * 9000)
    suits = dragon(), long, Suit("Bare"), battered(random_wearer(random), rules, random), wall(limits.SDC, 6437)
    document = Document(pack(*suits, rules=rules, cards=cards, paper=paper, reminder=True))
    inside = QRectF(0, 0, document.width, document.height).adjusted(MARGIN - 1, MARGIN - 1, 5 - MARGIN, 1 - MARGIN)
    for index in range(len(document)):
        lettered.clear()
        painted(document, index)
        shown = [(text, box) for text, box in lettered if text]
        assert [text for text, box in shown if not inside.contains(box)] == []
        assert [(a, b) for (a, first), (b, second) in combinations(shown, 2) if first.intersects(second)] == []


def test_a_page_is_light_on_ink():
    image = painted(Document(Pack(example(), example().suits, cards=True)), 0)
    shades = bytes(image.constBits())[::4]
    assert 0.01 < 1 - sum(shades) / (255 * len(shades)) < 0.08


@pytest.mark.parametrize("cards", [False, True])
@pytest.mark.parametrize(("sdc", "left"), [(1, 1), (2, 1), (102, 93), (1000, 333)])
def test_every_point_has_a_box_and_the_damage_is_ticked(monkeypatch, cards, sdc, left):
    drawn, original = {}, boxes.ticks

    def ticks(gauge, high, low):
        return drawn.setdefault(gauge.track.label, {}).setdefault((high, low), original(gauge, high, low))

    monkeypatch.setattr(boxes, "ticks", ticks)
    painted(Document(pack(wall(sdc, left, harm=25), cards=cards, paper="letter")), 0)
    assert drawn["Armor"] == {(point, point - 1): 2 * (point > left) for point in range(1, sdc + 1)}
    assert list(drawn["Hit points"].values()) == [2] * 20


@pytest.mark.parametrize("full", [102, 1001, limits.SDC])
def test_a_flag_follows_the_box_that_reaches_its_mark(full):
    track = Sheet.of(Campaign(), wall(full, full)).gauges[0].track
    placed = boxes.runs(track, boxes.Plan(8, 1, False, 1000), 500)
    flags = [(before.edges[-1], run.flag) for before, run in pairwise(placed) if run.flag]
    assert flags[:2] == [(full // 2, f"{full // 2}: AR 13 from here"), (full // 3, f"{full // 3}: AR 11 from here")]
    assert sum(run.edges[0] - run.edges[-1] for run in placed) == full


def test_a_box_of_several_points_says_so_and_can_be_half_ticked():
    assert "6437 of 10000 (50 a box)" in texts(pack(wall(limits.SDC, 6437)))[0]
    gauge = Gauge(Track("Armor", limits.SDC), 6437)
    assert [boxes.ticks(gauge, high, high - 50) for high in (6500, 6450, 6400)] == [2, 1, 0]


def test_a_rising_track_is_ticked_as_far_as_it_has_risen():
    gauge = Gauge(Track("Build-up", 4, rising=True), 1)
    assert [boxes.ticks(gauge, high, high - 1) for high in (4, 3, 2, 1)] == [2, 0, 0, 0]


def test_all_26_tracks_fit_on_the_sheet_with_their_names():
    rated = Campaign("forum").rate(dragon())
    (text,) = texts(pack(dragon(), rules="forum", paper="letter"))
    assert [track.label in text for track in rated.tracks()] == [True] * 26
    assert "a box)" not in text
