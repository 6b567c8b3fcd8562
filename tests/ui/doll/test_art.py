from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPdfWriter

from workshop_resources import ROOT
from workshop_ui.doll.art import SIZE, FigureCache, Worn, paint_figure, slot_anchor, slot_at
from workshop_ui.doll.art.cache import BUDGET

pytestmark = pytest.mark.usefixtures("qapp")

LOOKS = ("cloth", "leather", "studded", "mail", "scale", "plate")
SLOTS = ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg", "hands", "feet")


def suit(*pieces):
    return dict.fromkeys(SLOTS, pieces)


def cached(painter, rect, outfit):
    FigureCache().paint(painter, rect, outfit)


def inked(painter, rect, outfit):
    paint_figure(painter, rect, outfit, ink=True)


def picture(outfit, paint=cached, height=240, ratio=1):
    image = QImage(QSize(height // 2, height) * ratio, QImage.Format.Format_RGBX8888)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        paint(painter, QRectF(0, 0, height // 2, height), outfit)
    return np.array(image.constBits(), dtype=int).reshape(image.height(), image.width(), 4)[..., :3]


def changed(first, second):
    """The number of pixels that plainly differ."""
    return int((abs(first - second).max(axis=2) > 40).sum())


@pytest.mark.parametrize("paint", [cached, inked])
@pytest.mark.parametrize("slot", SLOTS)
def test_looks_differ_in_shape_and_not_only_in_colour(slot, paint):
    pictures = [picture({slot: (Worn(look, finish="#909090"),)}, paint) for look in LOOKS]
    for first, second in combinations([picture({}, paint), *pictures], 2):
        assert changed(first, second) > 60


@pytest.mark.parametrize("paint", [cached, inked])
@pytest.mark.parametrize("look", LOOKS)
def test_each_stage_of_wear_shows_on_every_slot(look, paint):
    for slot in SLOTS:
        stages = [picture({slot: (Worn(look, stage),)}, paint, height=420) for stage in range(4)]
        for first, second in combinations(stages, 2):
            assert changed(first, second) > 20, slot


@pytest.mark.parametrize("look", LOOKS)
def test_an_inner_layer_shows_on_every_slot(look):
    for slot in SLOTS:
        red, blue = (picture({slot: (Worn(look), Worn("cloth", finish=colour))}) for colour in ("#ff0000", "#0000ff"))
        assert changed(red, blue) > 15, slot


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("slot", ["head", "torso"])
def test_a_half_piece_covers_less(slot, look):
    bare = picture({})
    half, whole = (changed(bare, picture({slot: (Worn(look, half=half),)})) for half in (True, False))
    assert 100 < half < whole


def test_a_lens_hides_the_finish_and_a_ghost_lets_the_body_through():
    tinted = picture(suit(Worn("plate", tint="#30a050")))
    assert changed(tinted, picture(suit(Worn("plate", tint="#30a050", finish="#b9823f")))) == 0
    bare, solid, ghost = (picture(o) for o in ({}, suit(Worn("studded")), suit(Worn("studded", ghost=True))))
    assert 0 < abs(ghost - bare).sum() < 0.85 * abs(solid - bare).sum()


def test_ink_has_no_colour():
    pixels = picture(suit(Worn("plate", 2, tint="#ff0000"), Worn("leather", finish="#00ff00")), inked)
    assert np.ptp(pixels, axis=2).max() < 10


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("slot", SLOTS)
def test_an_anchor_lies_in_its_slot(slot, side):
    assert slot_at(slot_anchor(slot, side)) == slot


def test_left_is_the_wearers_and_the_ground_is_no_slot():
    assert slot_anchor("left_arm", 1).x() > SIZE.width() / 2 > slot_anchor("right_arm", -1).x()
    assert slot_at(QPointF(2, 2)) is None


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize("look", LOOKS)
def test_the_cache_gives_the_vector_picture(look, ratio):
    outfit = suit(Worn(look, 2), Worn("cloth"))
    fast, exact = (picture(outfit, paint, ratio=ratio) for paint in (cached, paint_figure))
    assert abs(fast - exact).mean() < 5


def test_the_cache_stays_within_its_budget_as_a_window_is_resized():
    cache = FigureCache()
    for height in range(900, 1300, 40):
        picture(suit(Worn("plate"), Worn("mail")), cache.paint, height)
        assert 0 < cache.size_in_bytes <= BUDGET
    assert cache.size_in_bytes > BUDGET / 2


def test_a_page_of_ink_figures_is_a_small_file(tmp_path):
    path = tmp_path / "figures.pdf"
    writer = QPdfWriter(str(path))
    with QPainter(writer) as painter:
        for index, look in enumerate(LOOKS):
            inked(painter, QRectF(index * 1000, 0, 1000, 2000), suit(Worn(look)))
    assert path.stat().st_size < 25_000 * len(LOOKS)


@pytest.mark.parametrize("name", ["app.png", "app.svg"])
def test_the_icon_loads(name):
    assert QImageReader(str(ROOT / "icons" / name)).read().size() == QSize(256, 256)
