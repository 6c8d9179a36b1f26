"""From a file's bytes to text that is safe to store."""

import codecs
import re

# UTF-32's marks come first, since one of them begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def decode(data: bytes) -> str:
    """By its byte-order mark, or else as UTF-16 if it looks so, UTF-8, or cp1252."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if wide := marked or _unmarked_utf_16(data[:4096]):
        return storable(data.decode(wide, "replace"))
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return storable(data.decode("utf-8"))
    except UnicodeDecodeError:
        return storable(data.decode("cp1252", "replace"))


def storable(text: str) -> str:
    """With U+FFFD for each NUL and lone surrogate."""
    return _UNSTORABLE.sub("\ufffd", text)


def _unmarked_utf_16(head: bytes) -> str | None:
    """Tags and steps are ASCII, so in UTF-16 many bytes on one side of each pair are zero."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) * 8 <= len(head):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"
