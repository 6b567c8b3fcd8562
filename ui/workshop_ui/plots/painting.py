"""The one renderer of charts. It draws with any QPainter: on screen, into a picture or onto a page."""

from collections.abc import Collection

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from workshop.analysis.charts import Chart, Guide, Series, Shape
from workshop_ui.plots import heat
from workshop_ui.plots.frame import Frame, Stacking, is_hidden, reading
from workshop_ui.plots.labels import Labels
from workshop_ui.plots.marks import Marks
from workshop_ui.plots.style import CENTRE, RIGHT, ChartStyle, pen, write
from workshop_ui.widgets.drawing import colour_named, draw_box, shortened, width_of

_SMOOTH = QPainter.RenderHint.Antialiasing


def paint_chart(
    painter: QPainter, box: QRectF, chart: Chart, style: ChartStyle, stacking: Stacking | None = None
) -> None:
    """Draws the whole chart into `box`, with the legend read at the chart's marker."""
    frame = Frame(chart, box, style, stacking)
    painter.save()
    paint_panel(painter, box, style)
    paint_plot(painter, frame)
    paint_readings(painter, frame, chart.marker)
    painter.restore()


def paint_panel(painter: QPainter, box: QRectF, style: ChartStyle) -> None:
    if style.boxed:
        draw_box(painter, box, style.colours.panel, style.colours.line, 6)


def paint_plot(painter: QPainter, frame: Frame, hidden: Collection[str] = ()) -> None:
    """Paints, over the panel, all that stays the same while the marker moves. Series in `hidden` are left out."""
    chart, style = frame.chart, frame.style
    _paint_title(painter, frame)
    if chart.empty:
        painter.setFont(style.plain)
        painter.setPen(pen(style.colours.muted))
        room = frame.box.adjusted(style.size, 2 * style.size, -style.size, -style.size)
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, chart.empty)
        return
    painter.setRenderHint(_SMOOTH, False)
    _paint_zones(painter, frame)
    _paint_axes(painter, frame)
    labels = Labels(painter, frame)
    marks = Marks(
        painter, frame, labels, [each for each in chart.series if len(each.xs) and not is_hidden(each, hidden)]
    )
    painter.save()
    spill = 0 if chart.heat else style.size / 2
    painter.setClipRect(frame.area.adjusted(-spill, -spill, spill, spill), Qt.ClipOperation.IntersectClip)
    if chart.heat:
        heat.paint_cells(painter, frame, chart.heat)
    marks.paint()
    painter.restore()
    if frame.names_zones:
        _name_zones(frame, labels)
    _paint_guides(painter, frame, labels)
    marks.write_values()
    _paint_notes(painter, frame, labels)
    _paint_legend(painter, frame, hidden)
    if chart.heat:
        heat.paint_key(painter, frame, chart.heat)


def _name_zones(frame: Frame, labels: Labels) -> None:
    """In a narrow zone, a label such as `½ or less` is cut down to its sign."""
    style = frame.style
    for zone in frame.chart.zones:
        left, right = frame.clamped_x(zone.start), frame.clamped_x(zone.end)
        texts = zone.label, zone.label[:1] * (zone.label[1:2] == " ")
        if text := next((text for text in texts if width_of(text, style.plain) <= right - left), ""):
            labels.place(text, style.colours.muted, style.plain, [((left + right) / 2, frame.top + 0.7 * style.size)])


def _paint_title(painter: QPainter, frame: Frame) -> None:
    chart, style, middle = frame.chart, frame.style, frame.title_middle
    left = frame.box.left() + 0.8 * style.size
    right = frame.right if frame.stacking else frame.box.right() - 0.8 * style.size
    right = frame.legend[0][1].left() if frame.lone else right
    title = shortened(chart.title, style.heading, right - left)
    left += write(painter, left, middle, title, style.colours.text, style.heading) + 0.7 * style.size * bool(title)
    if frame.subtitle_below:
        left, right = frame.box.left() + 0.8 * style.size, frame.box.right() - 2
        middle += 1.15 * style.size
    if right - left > 4 * style.size:
        subtitle = shortened(chart.subtitle, style.plain, right - left)
        write(painter, left, middle + 1, subtitle, style.colours.muted, style.plain)


def _paint_zones(painter: QPainter, frame: Frame) -> None:
    style, size = frame.style, frame.style.size
    for zone in frame.chart.zones:
        left, right = round(frame.clamped_x(zone.start)), round(frame.clamped_x(zone.end))
        if zone.shade:
            shaded = QRectF(left, frame.top, right - left, frame.area.height())
            painter.fillRect(shaded, style.shade(zone.shade))
    for section in frame.sections:
        left, right = round(frame.clamped_x(section.start)), round(frame.clamped_x(section.end))
        strip = QRectF(left, frame.top - 1.5 * size, right - left - 2, 1.35 * size)
        if right - left > 2:
            painter.fillRect(strip, colour_named(style.colours.raised))
        if right - left > 2.5 * size:
            text = shortened(section.label, style.plain, right - left - 8)
            write(painter, (left + right) / 2, strip.center().y(), text, style.colours.text, style.plain, CENTRE)


def _paint_axes(painter: QPainter, frame: Frame) -> None:
    chart, style, size, colours = frame.chart, frame.style, frame.style.size, frame.style.colours
    room, free = frame.left - frame.box.left() - size, frame.bottom + size
    for value, text in sorted(frame.y_ticks()):
        y = round(frame.y(value))
        if not chart.y.ticks:
            grid = colour_named(colours.muted) if value == 0 else colour_named(colours.line, 130)
            painter.fillRect(QRectF(frame.left, y, frame.area.width(), 1), grid)
        if y <= free:
            free = y - 1.05 * size
            write(
                painter, frame.left - size / 2, y, shortened(text, style.plain, room), colours.muted, style.plain, RIGHT
            )
    free = frame.box.left()
    for value, text in frame.x_ticks():
        x, half = round(frame.x(value)), width_of(text, style.plain) / 2
        painter.fillRect(QRectF(x, frame.bottom, 1, size / 3), colour_named(colours.muted))
        if frame.labels_x and x - half >= free:
            free = x + half + size / 2
            middle = min(x, frame.box.right() - half - 2)
            write(painter, middle, frame.bottom + size, text, colours.muted, style.plain, CENTRE)
    if frame.labels_x:
        middle = frame.area.center().x() if frame.stacking else frame.box.center().x()
        title = shortened(chart.x.title, style.plain, frame.box.width() - size)
        write(painter, middle, frame.bottom + 2.2 * size, title, colours.muted, style.plain, CENTRE)


def _paint_guides(painter: QPainter, frame: Frame, labels: Labels) -> None:
    chart, style = frame.chart, frame.style
    now = [Guide(chart.marker, chart.marker_label)] if chart.marker is not None and chart.marker_label else []
    painter.setRenderHint(_SMOOTH, False)
    for guide in (*now, *chart.guides):
        if frame.shows(guide.x):
            x, ink = round(frame.x(guide.x)), style.colours.text if guide in now else style.colours.muted
            painter.setPen(pen(ink, 1, 0 if guide in now else 1))
            painter.drawLine(QLineF(x, frame.top, x, frame.bottom))
            labels.avoid([(x, frame.top + 1.3 * style.size, x, frame.bottom - 1.3 * style.size)])
            reach = width_of(guide.label, style.plain) / 2 + 4
            sides = (reach, -reach) if x + 2 * reach < frame.right else (-reach,)
            heights = (frame.bottom - 0.7 * style.size,) if guide in now else (frame.top + 0.7 * style.size,)
            labels.place(guide.label, ink, style.plain, [(x + side, y) for y in heights for side in sides])


def _paint_notes(painter: QPainter, frame: Frame, labels: Labels) -> None:
    style, size = frame.style, frame.style.size
    painter.setRenderHint(_SMOOTH)
    for note in (each for each in frame.chart.notes if frame.shows(each.x)):
        x, y, reach = frame.x(note.x), frame.y(note.y), width_of(note.text, style.bold) / 2 + size / 2
        painter.setPen(pen(style.colours.text, 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(x, y), size / 2, size / 2)
        centres = [(x + side, y + rise * size) for rise in (-1.2, 1.2, -2.4, 2.4, 0) for side in (reach, -reach)]
        labels.place(note.text, style.colours.text, style.bold, centres)


def _name_start(frame: Frame, entry: QRectF) -> float:
    return entry.left() + (3.5 if frame.stacking else 2.5) * frame.style.size


def _entry_reading(frame: Frame, series: Series, entry: QRectF, x: float | None) -> str:
    """The band is left out where it would take most of the entry."""
    text = reading(frame.chart, series, x, band=bool(frame.stacking))
    crowded = len(series.low) and width_of(text, frame.style.bold) > 0.6 * (entry.right() - _name_start(frame, entry))
    return text.partition(" (")[0] if crowded else text


def _paint_legend(painter: QPainter, frame: Frame, hidden: Collection[str]) -> None:
    """Paints the sample and the name of each series. A long name leaves room for the reading."""
    style, size, colours = frame.style, frame.style.size, frame.style.colours
    painter.setRenderHint(_SMOOTH)
    for series, box in [] if frame.lone else frame.legend:
        off, start, middle = is_hidden(series, hidden), _name_start(frame, box), box.center().y()
        painter.setOpacity(0.4 if off else 1)
        if series.shape in (Shape.LINE, Shape.STEPS):
            style.draw_sample(painter, series, box.left(), start - 0.4 * size, middle)
        else:
            style.draw_symbols(painter, series, [(start - 0.9 * size, middle)], 1.2)
        places = series.xs[0], series.xs[len(series.xs) // 2]
        taken = max(width_of(_entry_reading(frame, series, box, x), style.bold) for x in places)
        name = shortened(series.label, style.plain, box.right() - start - taken - 4)
        width = write(painter, start, middle, name, colours.text, style.plain)
        if off:
            painter.fillRect(QRectF(start, middle, width, 1), colour_named(colours.text))
    painter.setOpacity(1)


def paint_readings(painter: QPainter, frame: Frame, x: float | None, hidden: Collection[str] = ()) -> None:
    """Writes each series' value at `x` into the legend."""
    style = frame.style
    for series, box in frame.legend:
        if not is_hidden(series, hidden):
            text, face = _entry_reading(frame, series, box, x), style.heading if frame.lone else style.bold
            left = box.right() - width_of(text, face)
            if not (frame.stacking or frame.lone):
                left = min(left, _name_start(frame, box) + width_of(series.label, style.plain) + 0.35 * style.size)
            write(painter, left, box.center().y(), text, style.colour(series), face)


def paint_marker(painter: QPainter, frame: Frame, x: float, hidden: Collection[str] = ()) -> None:
    """Paints the line that the user moves, with a symbol where it crosses each series."""
    chart, style, size, colours = frame.chart, frame.style, frame.style.size, frame.style.colours
    if chart.empty or not frame.shows(x) or any(series.shape is Shape.ROWS for series in chart.series):
        return
    place = round(frame.x(x))
    if chart.heat:
        heat.outline_column(painter, frame, chart.heat, x)
    else:
        painter.fillRect(
            QRectF(place - (size > 12), frame.top, 1 + (size > 12), frame.area.height()), colour_named(colours.text)
        )
    painter.setRenderHint(_SMOOTH)
    for series, _ in frame.legend[::-1]:
        if not is_hidden(series, hidden) and series.xs[0] <= x <= series.xs[-1]:
            style.draw_symbols(painter, series, [(place, frame.y(series.at(x)))], 1.25)
    if frame.labels_x and not chart.x.ticks:
        text = chart.x.text(x)
        half = width_of(text, style.bold) / 2 + size / 2
        middle = min(frame.right + size - half - 1, place)
        draw_box(painter, QRectF(middle - half, frame.bottom + 0.3 * size, 2 * half, 1.35 * size), colours.text, "", 4)
        write(painter, middle, frame.bottom + size, text, colours.panel, style.bold, CENTRE)
