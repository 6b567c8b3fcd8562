"""How the user's spreadsheet program expects a CSV file to be written."""

import locale
import sys
from contextlib import suppress
from typing import NamedTuple


class Dialect(NamedTuple):
    """The signs that part a CSV file's cells and its decimals."""

    separator: str = ","
    decimal_mark: str = "."


def local_dialect(decimal_mark: str = "") -> Dialect:
    """Returns what Excel expects on this machine. The window passes its own decimal mark."""
    mark = "," if (decimal_mark or _decimal_mark()) == "," else "."
    separator = _windows_list_separator()
    return Dialect(";" if mark == "," or separator == ";" else ",", mark)


def _decimal_mark() -> str:
    before = locale.setlocale(locale.LC_NUMERIC)
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    mark = locale.localeconv()["decimal_point"]
    locale.setlocale(locale.LC_NUMERIC, before)
    return mark


def _windows_list_separator() -> str:
    """Windows sets it apart from the decimal mark: Switzerland has semicolons and decimal points."""
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key:
            return str(winreg.QueryValueEx(key, "sList")[0])
    return ""
