import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from workshop.analysis.charts import Axis, Chart, HeatMap, Series, Shape
from workshop_ui.plots.frame import Frame
from workshop_ui.plots.painting import paint_chart
from workshop_ui.plots.style import picture_style

BOX = QRectF(0, 0, 600, 300)


def painted(chart):
    image = QImage(600, 300, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_chart(painter, BOX, chart, picture_style())
    return image, Frame(chart, BOX, picture_style())


def colours_in_column(image, x):
    return {image.pixelColor(round(x), y).name() for y in range(image.height())}


def test_lines_that_run_together_are_all_in_view(qapp):
    lines = [Series("", [0, 10], [5, 5], Shape.STEPS, style=style, dash=0) for style in range(6)]
    image, frame = painted(Chart("Same", series=lines))
    assert colours_in_column(image, frame.x(0.1)) >= set(picture_style().lines)


def test_the_six_styles_differ_by_more_than_colour(qapp):
    dashes = {tuple(picture_style().pen(Series("", (), (), style=style)).dashPattern()) for style in range(6)}
    assert len(dashes) == 6


def test_a_bar_reaches_its_value_and_its_margin_beyond(qapp):
    image, frame = painted(Chart("Bars", series=[Series("", [1, 2], [4, 8], Shape.BARS, low=[3, 7], high=[6, 9])]))
    panel, text = picture_style().colours.panel, picture_style().colours.text
    beside, middle = round(frame.x(1.2)), round(frame.x(1))
    assert [image.pixelColor(beside, round(frame.y(y))).name() == panel for y in (3.7, 4.3)] == [False, True]
    assert text in {image.pixelColor(middle + offset, round(frame.y(5.5))).name() for offset in (-1, 0)}


def test_a_heat_map_is_darker_where_the_value_is_higher(qapp):
    image, frame = painted(Chart("Heat", heat=HeatMap("Harm", [1, 2, 3], [[0, 5, 10]])))
    lightness = [image.pixelColor(round(frame.x(x)), round(frame.y(0.3))).lightness() for x in (1, 2, 3)]
    assert lightness[0] > lightness[1] > lightness[2]


@pytest.mark.parametrize(
    ("axis", "top", "texts"),
    [
        (Axis(whole=True), 2, ["0", "1", "2"]),
        (Axis(), 40_000, ["0", "5000", "10k", "15k", "20k", "25k", "30k", "35k", "40k"]),
        (Axis(), 50_000, ["0", "10k", "20k", "30k", "40k", "50k"]),
    ],
)
def test_an_axis_has_round_numbers(qapp, axis, top, texts):
    _, frame = painted(Chart("Line", axis, series=[Series("", [0, top], [0, 1])]))
    assert [text for _, text in frame.x_ticks()] == texts


def test_one_point_and_no_points_are_drawn(qapp):
    for shape in Shape:
        _, frame = painted(
            Chart("Few", series=[Series("a", [0], [0], shape, labelled=True), Series("b", [], [], shape)])
        )
        assert [series.label for series, _ in frame.legend] == ["a"]
