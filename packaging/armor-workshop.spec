"""PyInstaller's recipe for Linux, Windows and macOS: one folder that holds both programs. freeze.py runs it."""

import re
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QImage

HERE, WORK = Path(CONF["specpath"]), Path(CONF["workpath"])
ROOT = HERE.parent
sys.path.insert(0, str(HERE))

from notices import dependencies, frozen_notices  # noqa: E402
from workshop import __version__  # noqa: E402

UNUSED_MODULES = [
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "sqlite3", "tkinter", "setuptools", "pytest", "mypy"),
    # Optional helpers of numpy and pyqtgraph, which would come along if they happened to be installed.
    *("scipy", "pandas", "matplotlib", "PIL", "h5py", "numba", "psutil", "yaml", "OpenGL", "numpy.f2py"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtDBus"),
]
UNUSED_FILES = re.compile(
    r"Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglF|Test|WlShell)|opengl32sw|PySide6/(Qt/)?translations/"
    r"|plugins/(egldevice|generic|tls|networkinformation|xcbgl|wayland-graphics)|WaylandEgl"
    r"|plugins/.*(eglfs|linuxfb|minimal|vkkhr|vnc|wayland-egl|virtualkeyboard|(ivi|qt|wl|fullscreen)-shell)"
    r"|imageformats/(lib)?q(gif|icns|ico|pdf|tga|tiff|wbmp|webp)|pyqtgraph/(colors/maps|icons/peegee)/"
)


def used(entries):
    # The source counts too: it is what a link points to.
    return [entry for entry in entries if not any(UNUSED_FILES.search(Path(path).as_posix()) for path in named(entry))]


def named(entry):
    target, source, kind = entry
    return (target, source) if kind == "SYMLINK" else (target,)


def icon():
    """Linux takes its icon from the desktop entry."""
    if not (ending := {"win32": "ico", "darwin": "icns"}.get(sys.platform)):
        return None
    path = str(WORK / f"app.{ending}")
    if not QImage(str(ROOT / "resources/workshop_resources/icons/app.png")).save(path):
        sys.exit(f"Qt could not write {path}")
    return path


def windows_version(name):
    if sys.platform != "win32":
        return None
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    texts = dict.fromkeys(("ProductName", "FileDescription"), "Armor Workshop")
    texts |= {"FileVersion": __version__, "ProductVersion": __version__, "OriginalFilename": f"{name}.exe"}
    table = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    english = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), english])


def program(name, left_out, console):
    scripts = [script for script in analysis.scripts if script[0] not in left_out]
    looks = {"icon": icon(), "version": windows_version(name)}
    return EXE(archive, scripts, exclude_binaries=True, name=name, console=console, upx=False, **looks)


(WORK / "THIRD-PARTY-NOTICES.txt").write_text(frozen_notices(), encoding="utf-8")
# Imports made by name, or from compiled code, are invisible to PyInstaller.
hidden = [module for name in ("workshop", "workshop_ui", "tomli") for module in collect_submodules(name)]
hidden += [file.name.split(".")[0] for one in dependencies().values() for file in one.files if "__mypyc" in file.name]
analysis = Analysis(
    [str(HERE / "launch_window.py"), str(HERE / "launch_cli.py")],
    pathex=[str(ROOT), str(ROOT / "ui"), str(ROOT / "resources")],
    hiddenimports=[module for module in hidden if not module.endswith("__main__")],
    excludes=UNUSED_MODULES,
    datas=[
        *collect_data_files("workshop_resources"),
        # The command line finds its renderers, and other packages' rule systems, through entry points.
        *copy_metadata("armor-workshop"),
        (str(ROOT / "docs" / "manual"), "workshop_resources/manual"),
        (str(WORK / "THIRD-PARTY-NOTICES.txt"), "."),
    ],
)
if sys.platform == "linux":
    # The system's own match its fonts and drivers, and get its security updates.
    analysis.exclude_system_libraries()
archive = PYZ(analysis.pure)
window = program("armor-workshop", ["launch_cli"], console=False)
# PyInstaller's hook would load Qt for every command. On Linux, Qt is known to find its plugins without it.
qt_hook = ["pyi_rth_pyside6"] if sys.platform == "linux" else []
command_line = program("armor", ["launch_window", *qt_hook], console=True)
folder = COLLECT(window, command_line, used(analysis.binaries), used(analysis.datas), name="armor-workshop", upx=False)
if sys.platform == "darwin":
    # Said outright, since the bundle would take a console program for a background one.
    plist = {"CFBundleExecutable": "armor-workshop", "LSBackgroundOnly": False, "NSHighResolutionCapable": True}
    BUNDLE(folder, name="Armor Workshop.app", icon=icon(), version=__version__, info_plist=plist)
