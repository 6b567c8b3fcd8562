"""Draws the manual's pictures from the real window. In a checkout: python -m docs.make_pictures"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QProgressBar, QSpinBox

from tests.ui.driver import Driver
from workshop_ui.shell.window import Window

FOLDER = Path(__file__).parent / "manual" / "pictures"


def pause(milliseconds: int) -> None:
    """Unlike QTest.qWait, this lets the window's worker threads run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Patience:
    def waitUntil(self, done: Callable[[], object]) -> None:
        for _ in range(1000):
            if done():
                return
            pause(20)
        raise TimeoutError


def design(user: Driver) -> None:
    user.suit("Knight")
    user.slot("left_arm")
    user.wear("Brigandine")
    user.click("Add layer")
    user.slot("left_leg")
    user.wear("Splint")
    user.slot("torso")
    user.wear("Chain mail")
    user.click("Replace")
    user.slot("torso")


def optimize(user: Driver) -> None:
    user.tab("Optimize")
    user.choose("Wearer", "Thief")


def compare(user: Driver) -> None:
    user.tab("Compare")
    user.find("Number of attacks", QSpinBox).setValue(24)


def _squad(user: Driver) -> None:
    user.suit("Bandit")
    with user.answering(lambda: (user.type("How many", "6"), user.click("Make squad"))):
        user.click("Squad…")


def table(user: Driver) -> None:
    _squad(user)
    user.tab("Table")
    for hit in ("knight: 12 9 impale", "b2: 17 16", "ser: 11 14", "next", "b4: 6 9 impact", "ser: 13 18"):
        user.type("Hit", hit, enter=True)


def cards(user: Driver) -> None:
    _squad(user)
    user.tab("Print")
    user.choose("Suits to print", "Its encounter")
    user.click("Cards")


SCENES = {
    "design": (design, "dark"),
    "optimize": (optimize, "light"),
    "compare": (compare, "light"),
    "table": (table, "dark"),
    "print": (cards, "light"),
}


def draw(name: str) -> None:
    scene, theme = SCENES[name]
    window = Window()
    window.prefer("theme", theme)
    window.resize(1366, 768)
    window.show()
    window.activateWindow()
    patience = Patience()
    patience.waitUntil(window.isActiveWindow)
    scene(Driver(window, patience))
    pause(1500)
    patience.waitUntil(lambda: not any(bar.isVisible() for bar in window.findChildren(QProgressBar)))
    if not window.grab().save(str(FOLDER / f"{name}.png"), quality=0):
        sys.exit(f"{name}.png could not be written")
    window.document.close()
    window.close()


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as home:
        os.environ.update(QT_QPA_PLATFORM="offscreen", ARMOR_WORKSHOP_HOME=home)
        app = QApplication([])
        app.setQuitOnLastWindowClosed(False)
        for name in SCENES:
            draw(name)


if __name__ == "__main__":
    main()
