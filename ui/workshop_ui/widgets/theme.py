"""Colours, fonts and the look of the standard widgets, in light and dark."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from workshop_resources import ROOT

GRID = 8
SHORT = 65 * GRID
"""In a mode of less height, parts that stand one above another take turns as tabs."""
CHOICES = ("system", "light", "dark")


@dataclass(frozen=True)
class Colours:
    """Each colour of text has 4.5:1 contrast on ground, panel, raised and chosen."""

    ground: str
    panel: str
    raised: str
    chosen: str
    line: str
    text: str
    muted: str
    accent: str
    good: str
    bad: str
    blue: str

    def verdict(self, better: int) -> str:
        return (self.muted, self.good, self.bad)[better]


DARK = Colours(
    ground="#1e2126",
    panel="#262a31",
    raised="#31363f",
    chosen="#433b2b",
    line="#3f4550",
    text="#e9e7e2",
    muted="#a9aeb6",
    accent="#dcb15a",
    good="#86cf91",
    bad="#f5988c",
    blue="#78bae6",
)
LIGHT = Colours(
    ground="#f4f2ed",
    panel="#fcfbf8",
    raised="#ebe7de",
    chosen="#f0e2bf",
    line="#d2ccbf",
    text="#23252a",
    muted="#5b5f68",
    accent="#7f5a0b",
    good="#1d6b31",
    bad="#ad241c",
    blue="#1c6199",
)

_current = LIGHT


def colours() -> Colours:
    return _current


@cache
def font(pixels: int = 13, *, bold: bool = False) -> QFont:
    """The system's font, at that height."""
    result = QFont(QApplication.font())
    result.setPixelSize(pixels)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


def apply_theme(choice: str) -> None:
    """`choice` is one of CHOICES."""
    with applying_theme(choice):
        pass


@contextmanager
def applying_theme(choice: str) -> Iterator[None]:
    """Sets the colours and font at once, and the style sheet after the block, where widgets are quicker to build."""
    global _current
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark if choice == "system" else choice == "dark"
    wanted = DARK if dark else LIGHT
    if wanted is _current and app.styleSheet():
        yield
        return
    _current = wanted
    if not app.styleSheet():
        app.setFont(font())
        # Before the event loop runs, a window that exists already would keep the system's size and hand it down.
        for window in app.topLevelWidgets():
            app.sendEvent(window, QEvent(QEvent.Type.ApplicationFontChange))
    app.setPalette(_palette(wanted))
    yield
    sheet = (ROOT / "theme.qss").read_text("utf-8").replace("@icons", (ROOT / "icons").as_posix())
    for name, value in vars(wanted).items():
        sheet = sheet.replace(f"@{name}", str(value))
    app.setStyleSheet(sheet)


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.ground))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for colour, roles in (
        (theme.text, texts),
        (theme.panel, (role.Base, role.ToolTipBase)),
        (theme.ground, (role.AlternateBase,)),
        (theme.chosen, (role.Highlight,)),
        (theme.accent, (role.Link, role.Accent)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(theme.muted)
    faded.setAlpha(150)
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    return palette
