"""Builds the stand-alone program in dist/, tries it, and packs it. `start.py build` runs this."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

from deb import build_deb
from smoke import smoke_test
from workshop import __version__

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"


def main() -> None:
    places = ["--distpath", str(DIST), "--workpath", str(ROOT / "build")]
    spec = str(ROOT / "packaging" / "armor-workshop.spec")
    options = ["--noconfirm", "--clean", "--log-level=WARN", *places]
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, spec]):
        sys.exit("PyInstaller failed.")
    if sys.platform == "darwin":
        folder = DIST / "Armor Workshop.app"
        smoke_test(folder / "Contents" / "MacOS")
    else:
        folder = DIST / "armor-workshop"
        shutil.copy(folder / "_internal" / "THIRD-PARTY-NOTICES.txt", folder)
        if sys.platform == "linux":
            _strip_python(folder / "_internal")
        smoke_test(folder)
    name = f"armor-workshop-{__version__}-{platform.system()}-{platform.machine()}".lower()
    # A zip file would lose the links between the libraries.
    kind = "zip" if sys.platform == "win32" else "gztar"
    print("Built", shutil.make_archive(str(DIST / name), kind, DIST, folder.name))
    if shutil.which("dpkg-shlibdeps"):
        print("Built", build_deb(folder))
    elif sys.platform == "linux":
        print("No .deb was built: that needs Debian's dpkg-dev.")


def _strip_python(libraries: Path) -> None:
    """Python's debug symbols can be a tenth of the whole. Stripping everything would break numpy's libraries."""
    files = [*libraries.glob("libpython*"), *libraries.glob("**/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-unneeded", *files], check=True)


if __name__ == "__main__":
    main()
