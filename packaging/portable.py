"""Builds the portable Windows x64 zip on Linux, and tries it under Wine. `start.py windows` runs this.

The zip holds two small launchers, conda-forge's Windows Python, and the Windows wheels of the program.
"""

import compileall
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.metadata import distributions
from pathlib import Path
from py_compile import PycInvalidationMode
from string import Template

from PySide6.QtGui import QImage

from notices import notices, read
from smoke import smoke_test
from workshop import __version__
from workshop_resources import ROOT as RESOURCES

_HERE = Path(__file__).resolve().parent
_DIST = _HERE.parent / "dist"
# The zip's Python has the version of the one that builds it, which can then compile its modules.
_PYTHON = sysconfig.get_python_version()
_LIBRARY = f"python{_PYTHON.replace('.', '')}"
_COMPILER = "x86_64-w64-mingw32-"
# Each program's script, and Windows' name for its kind.
_PROGRAMS = {"armor-workshop": ("launch_window.py", "windows"), "armor": ("launch_cli.py", "console")}

_PYTHON_FILES = re.compile(
    r"(python\d*\.(dll|exe)|(vcruntime140(_1)?|msvcp140(_\d)?|zlib)\.dll)$"
    r"|Library/bin/(ffi-\d|libbz2|libexpat|liblzma|libmpdec.*|zlib-ng2|zstd)\.dll$"
    r"|DLLs/(?!_?(test|tkinter|ssl|hashlib|sqlite|msi|ctypes_test|xxlimited)).*\.pyd$"
    r"|Lib/(?!test/|idlelib|tkinter|turtle|ensurepip|lib2to3|venv|distutils|pydoc_data|site-packages).*\.py$"
)
_QT_FILES = re.compile(
    r"PySide6/((Qt6?(Core|Gui|Widgets|Svg|PrintSupport|OpenGL|OpenGLWidgets)\.(dll|pyd))|[^/]*\.py|support/.*"
    r"|(pyside6\.abi3|msvcp140\w*|vcruntime140\w*)\.dll"
    r"|plugins/\w+/q(windows|offscreen|modernwindowsstyle|svg|svgicon|jpeg)\.dll)$"
)
_UNUSED = re.compile(
    r"^(bin|PySide6)/|/(tests|f2py)/|^pyqtgraph/(examples|opengl|colors/maps)/|\.(pyi|lib|h)$|direct_url"
)


def main() -> None:
    for tool, source in ((f"{_COMPILER}gcc", "Debian's gcc-mingw-w64-x86-64-win32"), ("micromamba", "conda-forge")):
        if not shutil.which(tool):
            sys.exit(f"This build needs {tool}, from {source}.")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        folder = work / "Armor Workshop"
        runtime = folder / "runtime"
        licenses = _add_python(work, runtime)
        _add_program(work, runtime)
        _add_launchers(work, folder)
        text = notices(distributions(path=[str(runtime / "packages")]), licenses)
        (folder / "THIRD-PARTY-NOTICES.txt").write_text(text, encoding="utf-8-sig", newline="\r\n")
        # Unzipping shifts the files' times, which would make Python compile everything again.
        unchecked = PycInvalidationMode.UNCHECKED_HASH
        compileall.compile_dir(runtime, quiet=1, stripdir=str(folder), invalidation_mode=unchecked)
        archive = shutil.make_archive(
            str(_DIST / f"armor-workshop-{__version__}-windows-x64"), "zip", work, folder.name
        )
        print("Built", archive, flush=True)
        if wine := os.environ.get("WINE") or shutil.which("wine"):
            _try_under_wine(work, archive, wine)
        else:
            print("It was not tried: that needs Wine.")


def _try_under_wine(work: Path, archive: str, wine: str) -> None:
    shutil.unpack_archive(archive, work / "Jörg")
    [folder] = (work / "Jörg").iterdir()
    # Windows has both libraries, so the zip carries neither. Wine's C library lacks functions that numpy needs.
    shutil.copy(work / "python" / "ucrtbase.dll", folder)
    source, library = _HERE / "windows" / "wine_random.c", folder / "bcryptprimitives.dll"
    subprocess.run([f"{_COMPILER}gcc", "-shared", source, "-o", library], check=True)
    smoke_test(folder, wine)


def _add_python(work: Path, runtime: Path) -> dict[str, list[str]]:
    """Returns the licence texts of the conda packages from which a file was taken."""
    home = work / "python"
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge", f"python={_PYTHON}"]
    subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", home, *source], check=True)
    licenses = {}
    for record in sorted(home.glob("conda-meta/*.json")):
        package = json.loads(read(record))
        if files := [*filter(_PYTHON_FILES.match, package["files"])]:
            for file in files:
                _copy(home / file, runtime / file.removeprefix("Library/bin/"))
            texts = sorted(Path(package["extracted_package_dir"]).glob("info/licenses/**/*"))
            title = f"{package['name']} {package['version']}"
            licenses[title] = [read(text) for text in texts if text.is_file() and text.suffix.lower() != ".rtf"]
    # This file fixes the module path, so that no other Python on the machine interferes.
    (runtime / f"{_LIBRARY}._pth").write_text("Lib\nDLLs\npackages\n.\n")
    return licenses


def _add_program(work: Path, runtime: Path) -> None:
    wheels = work / "wheels"
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python", sys.executable, "--target", str(wheels)]
    command = ["pip", "install", "--quiet", "--link-mode=copy", "--reinstall-package", "armor-workshop", *target]
    subprocess.run([Path(sysconfig.get_path("scripts")) / "uv", *command, _HERE.parent], check=True)
    for path in wheels.rglob("*"):
        file = path.relative_to(wheels).as_posix()
        if path.is_file() and (".dist-info/licenses" in file or _QT_FILES.match(file) or not _UNUSED.search(file)):
            _copy(path, runtime / "packages" / file)
    for script in ("launch_window.py", "launch_cli.py", "self_check.py"):
        _copy(_HERE / script, runtime / script)


def _add_launchers(work: Path, folder: Path) -> None:
    sources = Path(shutil.copytree(_HERE / "windows", work / "launcher"))
    QImage(str(RESOURCES / "icons" / "app.png")).save(str(sources / "app.ico"))
    script = sources / "launcher.rc"
    script.write_text(Template(read(script)).substitute(version=__version__, numbers=__version__.replace(".", ",")))
    subprocess.run([f"{_COMPILER}windres", "launcher.rc", "resources.o"], cwd=sources, check=True)
    for name, (start, kind) in _PROGRAMS.items():
        options = [
            "-Os",
            "-s",
            "-Wall",
            "-municode",
            f"-m{kind}",
            f'-DPYTHON=L"{_LIBRARY}.dll"',
            f'-DSCRIPT=L"{start}"',
        ]
        command = [f"{_COMPILER}gcc", *options, "launcher.c", "resources.o", "-o", str(folder / f"{name}.exe")]
        subprocess.run(command, cwd=sources, check=True)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


if __name__ == "__main__":
    main()
