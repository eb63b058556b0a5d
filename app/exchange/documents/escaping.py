"""Words that only look like marks, written so that neither Markdown nor the rules of secrecy take them for any."""

import re
import unicodedata

# These stand for the marks that are meant, until the words around them have been escaped.
STAR = "\x03"
COMMENT = "\x04"
LINK = "\x05"
HELD = "\x06"  # for an address or a picture, which is put in afterwards

# A terminal's colour codes, and characters that show nothing.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\ud800-\udfff\u200b\ufeff]")
_MARK = re.compile(
    r"[\\`*\[\]]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=~)~|&(?=#?\w{1,32};)"
    rf"|(?<=[%{COMMENT}])%|(?<=:):|(?<!\S)\^|(?<=[\[{LINK}])!|!(?={LINK})|(?<=\])\("
)
_OPENS_A_TAG = re.compile(r"<(?=[^\s=])")
_OPENS_A_BLOCK = re.compile(r"#+(?= |$)|>|[-+](?= |$)|[-=|: ]+$")
_NUMBER = re.compile(r"([0-9]{1,9})[.)](?: |$)")
_MEANT = str.maketrans({STAR: "*", COMMENT: "%%", LINK: "["})


def visible(text: str) -> str:
    """Done before escaping, since a character that vanished or changed later could complete a mark."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def escaped(text: str) -> str:
    # A backslash would not do for a tag: secrets are found before Markdown is read.
    return _OPENS_A_TAG.sub("&lt;", _MARK.sub(r"\\\g<0>", text)).translate(_MEANT)


class LineOpenings:
    """Escapes what would begin a block. Numbers that were typed in order may make a list, which shows the same ones."""

    def __init__(self) -> None:
        self._last = 0

    def escaped(self, line: str) -> str:
        number = _NUMBER.match(line)
        if number is None:
            return _as_words(line)
        is_in_order = int(number[1]) == self._last + 1 or (number[1] == "1" and self._last != 1)
        self._last = int(number[1])
        return number[0] + _as_words(line[number.end() :]) if is_in_order else _as_words(line)

    def restart(self) -> None:
        self._last = 0


def _as_words(line: str) -> str:
    if number := _NUMBER.match(line):
        return f"{number[1]}\\{line[number.end(1) :]}"
    return f"\\{line}" if _OPENS_A_BLOCK.match(line) else line
