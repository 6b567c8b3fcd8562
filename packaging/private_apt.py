"""Fetches Debian packages and unpacks them into a private folder. That needs no root, and installs nothing."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

# Makes fontconfig see the private fonts beside the system's and the user's.
_FONTS = """<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <include ignore_missing="yes" prefix="relative">etc/fonts/conf.d</include>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
"""


def fetch(packages: list[str], folder: Path) -> bool:
    """Unpacks the packages, and those of their dependencies that the system lacks. False if that is not possible."""
    receipt = folder / "packages.txt"
    fetched = receipt.read_text().split() if receipt.exists() else []
    if not (wanted := [package for package in packages if package not in fetched]):
        return True
    if not shutil.which("apt-get"):
        return False
    print(f"Fetching {', '.join(wanted)} into {folder}. This needs the network, once.", flush=True)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        for name in ("lists", "archives"):
            Path(work, name, "partial").mkdir(parents=True)
        apt = ["apt-get", "-qq", "-c", str(_settings(Path(work)))]
        download = ["install", "--download-only", "--reinstall", "--no-install-recommends", *wanted]
        # One unreachable source fails the update, and the others may still have the packages.
        subprocess.call([*apt, "update"])
        if subprocess.call([*apt, *download]):
            return False
        if any(subprocess.call(["dpkg-deb", "--extract", file, folder]) for file in Path(work).glob("archives/*.deb")):
            return False
    (folder / "fonts.conf").write_text(_FONTS)
    receipt.write_text("\n".join(fetched + wanted))
    return True


def _settings(work: Path) -> Path:
    """Keeps apt to `work`, and from running the system's hooks, which need root."""
    lines = [f'Dir::State::Lists "{work}/lists"', f'Dir::Cache "{work}"', 'Debug::NoLocking "true"']
    # Only when run as root would apt change to another user, who cannot write to `work`.
    lines += ['APT::Sandbox::User "root"', 'Acquire::Languages "none"']
    lines += [f"#clear APT::Update::{hook}" for hook in ("Pre-Invoke", "Post-Invoke", "Post-Invoke-Success")]
    (work / "apt.conf").write_text("".join(f"{line};\n" for line in lines))
    return work / "apt.conf"


def variables(folder: Path) -> dict[str, str]:
    """The environment variables by which Qt finds the libraries, fonts and keyboard layouts in the folder."""
    places = [*folder.glob("lib/*-linux-gnu*"), *folder.glob("usr/lib/*-linux-gnu*")]
    libraries = [*map(str, places), os.environ.get("LD_LIBRARY_PATH", "")]
    found = {"LD_LIBRARY_PATH": os.pathsep.join(filter(None, libraries))}
    if (folder / "usr/share/fonts").is_dir():
        found["FONTCONFIG_FILE"] = str(folder / "fonts.conf")
    if (layouts := folder / "usr/share/X11/xkb").is_dir():
        found["XKB_CONFIG_ROOT"] = str(layouts)
    return found
