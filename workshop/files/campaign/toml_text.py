"""TOML text in the layout that people write by hand: a line for each piece, each system's figures and each hit.

The TOML writers on PyPI either spread a nested table over many lines or are too slow for a long log.
"""

import json
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from workshop.base.numbers import as_decimal, storable

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_quoted = json.JSONEncoder(ensure_ascii=False).encode


def key_text(key: str) -> str:
    """A key, in quotes only where it needs them."""
    return key if _BARE_KEY.fullmatch(key) else value_text(key)


def value_text(value: Any) -> str:
    """Any value on one line. A number with no exact decimal form becomes text, such as "1/3"."""
    if isinstance(value, str):
        # JSON and TOML escape the same characters in the same way, apart from DEL.
        return _quoted(value).replace("\x7f", "\\u007f")
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    if isinstance(value, Fraction):
        value = storable(value)
        if (decimal := as_decimal(value)) is not None:
            return f"{decimal:f}"
    return value_text(str(value))


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{key_text(key)} = {value_text(value)}" for key, value in table.items()]


def table_text(header: str, table: Mapping[str, Any]) -> str:
    """The header, then a line for each key. A list of several tables gets a line for each of them."""
    lines = [f"\n{header}"] if header else []
    for key, value in table.items():
        if isinstance(value, list) and len(value) > 1 and isinstance(value[0], Mapping):
            lines += [f"{key_text(key)} = [", *(f"  {value_text(each)}," for each in value), "]"]
        else:
            lines.append(f"{key_text(key)} = {value_text(value)}")
    return "\n".join(lines) + "\n"
