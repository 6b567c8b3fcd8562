"""The licences of what the frozen program carries, gathered from the installed distributions."""

import platform
import re
import sys
import sysconfig
from importlib.metadata import Distribution, distribution, version
from pathlib import Path

from packaging.requirements import Requirement

from workshop import __version__

_LICENSES = Path(__file__).parent / "licenses"
_LICENSE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)
_QT = """\
Qt, PySide6 and Shiboken are copyright The Qt Company Ltd. and others. They are used, unmodified, under the
GNU Lesser General Public License version 3, which follows with the General Public License that it builds on.
They are separate shared libraries, in the PySide6 and shiboken6 folders, and you may replace them with your own.

Source of Qt: https://download.qt.io/archive/qt/
Source of PySide6 and Shiboken: https://download.qt.io/official_releases/QtForPython/
Other people's code within Qt, such as ICU and HarfBuzz: https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""


def dependencies(name: str = "armor-workshop") -> dict[str, Distribution]:
    """Everything that `name` needs to run, directly or not."""
    found: dict[str, Distribution] = {}
    for requirement in map(Requirement, distribution(name).requires or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            needed = distribution(requirement.name)
            found |= {needed.name: needed} | dependencies(requirement.name)
    return found


def notices() -> str:
    qt = [_QT, _read(_LICENSES / "LGPL-3.txt"), _read(_LICENSES / "GPL-3.txt")]
    sections = {f"Qt, PySide6 and Shiboken {version('shiboken6')}": qt}
    sections[f"Python {platform.python_version()}"] = [_python_license()]
    # PyInstaller's loader is part of the programs.
    for name, package in (dependencies() | {"PyInstaller": distribution("pyinstaller")}).items():
        if not name.lower().startswith(("pyside6", "shiboken6")):
            sections[f"{name} {package.version}"] = _licenses(package)
    rule = "=" * 100
    parts = [f"Armor Workshop {__version__} is an unofficial fan tool. It includes:", "\n".join(sections)]
    for title, texts in sections.items():
        parts += [f"{rule}\n{title}\n{rule}", *texts]
    return "\n\n".join(parts)


def _licenses(package: Distribution) -> list[str]:
    files = [file for file in package.files or () if _LICENSE_FILE.search(file.as_posix())]
    if not files:
        sys.exit(f"{package.name} carries no licence text, so it cannot be shipped.")
    return [_read(Path(file.locate())) for file in files]


def _python_license() -> str:
    return _read(Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")) / "LICENSE.txt")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
