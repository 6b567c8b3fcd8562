"""Packs the frozen program for Debian and Ubuntu."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from workshop import __version__
from workshop_resources import ROOT as RESOURCES

_LINUX = Path(__file__).parent / "linux"
_SHARED = {
    "applications/armor-workshop.desktop": _LINUX / "armor-workshop.desktop",
    "mime/packages/armor-workshop.xml": _LINUX / "armor-workshop.xml",
    "icons/hicolor/256x256/apps/armor-workshop.png": RESOURCES / "icons" / "app.png",
    "icons/hicolor/scalable/apps/armor-workshop.svg": RESOURCES / "icons" / "app.svg",
}
# Qt does without these where their libraries are absent, so the package only recommends those.
_OPTIONAL = re.compile("wayland|gtk3|cups", re.IGNORECASE)


def build_deb(frozen: Path) -> Path:
    """Beside the frozen folder. Debian's own triggers refresh the menus, icons and file types."""
    architecture = _output("dpkg", "--print-architecture")
    package = frozen.parent / f"armor-workshop_{__version__}_{architecture}.deb"
    with tempfile.TemporaryDirectory() as name:
        tree = Path(name) / "debian" / "armor-workshop"
        _lay_out(frozen, tree)
        files = [path for path in tree.rglob("*") if path.is_file() and not path.is_symlink()]
        control = (_LINUX / "control").read_text(encoding="utf-8")
        size = sum(path.stat().st_size for path in files) // 1024
        libraries = _system_libraries(files, tree)
        fields = {"architecture": architecture, "size": size, "libraries": libraries, "maintainer": _maintainer()}
        control = control.format(version=__version__, **fields)
        (tree / "DEBIAN" / "control").write_text(control, encoding="utf-8")
        # Whatever the builder's umask, every user may run it.
        _output("chmod", "-R", "u=rwX,go=rX", tree)
        _output("dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, package)
    return package


def _maintainer() -> str:
    """The author of the commit that is built."""
    return _output("git", "log", "-1", "--format=%an <%ae>", folder=_LINUX)


def _lay_out(frozen: Path, tree: Path) -> None:
    shutil.copytree(frozen, tree / "usr/lib/armor-workshop", symlinks=True)
    (tree / "DEBIAN").mkdir()
    (tree / "usr/bin").mkdir()
    for program in ("armor-workshop", "armor"):
        (tree / "usr/bin" / program).symlink_to(f"../lib/armor-workshop/{program}")
    for place, source in (_SHARED | {"doc/armor-workshop/copyright": frozen / "THIRD-PARTY-NOTICES.txt"}).items():
        target = tree / "usr/share" / place
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def _system_libraries(files: list[Path], tree: Path) -> str:
    """The packages, with their least versions, that the binaries link to."""
    home = tree / "usr/lib/armor-workshop"
    linked = [path for path in files if ".so" in path.suffixes or (path.parent == home and not path.suffix)]
    needed = [path for path in linked if not _OPTIONAL.search(str(path.relative_to(tree)))]
    # dpkg-shlibdeps works only in a source package.
    (tree.parent / "control").write_text("Source: armor-workshop\n\nPackage: armor-workshop\nArchitecture: any\n")
    options = ("-O", "--warnings=0", "--ignore-missing-info", f"-l{home / '_internal'}")
    return _output("dpkg-shlibdeps", *options, *needed, folder=tree.parent.parent).removeprefix("shlibs:Depends=")


def _output(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.check_output(command, cwd=folder, text=True).strip()
