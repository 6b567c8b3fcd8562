"""Prepares pasted text for reading. Every character keeps its position, so findings can be marked in the original."""

import re

_MARKUP = re.compile(
    r"\[/?(?:b|i|u|s|size|colou?r|font|center|quote|code|list|spoiler|url|h\d|\*)(?:=[^\]\n]{0,200})?\]"
    r"|\x1b\[[0-9;]{0,20}m|</?(?:b|i|u|p|br|em|strong|li|ul|h\d) ?/?>"
    r"|^[ >#]{0,9}(?:[-+•·▪●] )?|[-=_~]{3,}|\*(?!\d)|(?<!\d)\*|[_`\x00-\x09\x0b-\x1f\u200b\ufeff]",
    re.IGNORECASE | re.MULTILINE,
)
_PLAIN_SIGNS = str.maketrans("−–‑—\u00a0\u202f\u2009’×[]|•", "----   'x();;")
# A line was wrapped if it ends in the middle of a phrase, or if the next one starts in the middle of one.
_WRAP = re.compile(
    r"(?:[,(+]|\b(?:and|an?|of|to|with|per|Hit|Natural|A\.R\.|S\.D\.C\.:?(?= {0,3}\n\d))) {0,3}(\n)"
    r"(?! {0,9}(?:\n|(?!S\.?D\.?C|A\.?R|Points)[A-Z][^\n:,()]{1,30}:))"
    r"|\([^()\n]{0,200}(\n)(?=[^()\n]{0,200}\))"
    r"|[^\s.:] {0,3}(\n)(?=\(|[a-z][^\n:]{0,30}(?:[,.()]|[^\n:]{10}))"
)
_WRAPPED_LINE = 30
"""A shorter line was ended on purpose."""


def plain(text: str) -> str:
    """The text with Markdown and BBCode blanked out, plain signs, and wrapped lines joined."""
    text = re.sub(r"\r(?!\n)|[\u2028\u2029]", "\n", text)
    text = _MARKUP.sub(lambda markup: " " * len(markup[0]), text).translate(_PLAIN_SIGNS)

    def join(wrap: re.Match[str]) -> str:
        line = text[max(0, wrap.end() - _WRAPPED_LINE) : wrap.end() - 1]
        is_short = "\n" in line or wrap.end() < _WRAPPED_LINE
        return wrap[0] if is_short and not wrap[2] else wrap[0][:-1] + " "

    return _WRAP.sub(join, text)
