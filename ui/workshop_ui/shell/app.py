"""Starts the window."""

import builtins
import ctypes
import gc
import os
import sys
from pathlib import Path

from workshop import __version__

_SETTLED_MS = 1000
# Qt aborts without a useful word if one of these is missing.
_DEBIAN_PACKAGES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_DEBIAN_X_PACKAGES = {
    "libICE.so.6": "libice6",
    "libSM.so.6": "libsm6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
}


def _is_missing(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return True
    return False


def obstacle() -> str:
    """What would stop Qt from opening a window on Linux."""
    if sys.platform != "linux":
        return ""
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    needed = _DEBIAN_PACKAGES | (_DEBIAN_X_PACKAGES if platform == "xcb" else {})
    if packages := [package for library, package in needed.items() if _is_missing(library)]:
        return f"Qt needs some system libraries. On Debian or Ubuntu:\n  sudo apt install {' '.join(packages)}"
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return "There is no screen to open a window on (DISPLAY is not set). The armor command needs none."
    return ""


def _collect_again() -> None:
    gc.freeze()
    gc.enable()


def _file_argument() -> Path | None:
    import argparse

    parser = argparse.ArgumentParser(prog="armor-workshop", description="Design tabletop armor and wear it out.")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a campaign file (*.armor.toml)")
    parser.add_argument("--version", action="version", version=f"Armor Workshop {__version__}")
    path: Path | None = parser.parse_args().file
    return path


def main() -> int:
    path = _file_argument() if sys.argv[1:] else None
    if message := obstacle():
        print(message, file=sys.stderr)
        return 2

    # Start-up makes only lasting objects: looking for garbage among them costs time now, and frames later.
    gc.disable()
    plain_import = builtins.__import__
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    # PySide reads the source of every module imported after it, for its `__feature__` switches, which we do not use.
    builtins.__import__ = plain_import
    from workshop_ui.shell.crashes import report_crashes
    from workshop_ui.shell.window import Window

    app = QApplication(sys.argv[:1])
    app.setApplicationName("Armor Workshop")
    app.setDesktopFileName("armor-workshop")
    window = Window()
    report_crashes(window)
    window.show()
    window.begin(path)
    QTimer.singleShot(_SETTLED_MS, _collect_again)
    return app.exec()
