"""Records as the bytes of a journal, and back: one JSON object a line.

Each record carries a checksum that also covers all before it, so a changed, lost or repeated line
is noticed. That makes it safe to pass over blank lines, and the zeros that a power cut leaves.
"""

import codecs
import json
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

Record = dict[str, Any]

_FILLER = b" \t\r\n\0"
_LINE = re.compile(rb"([^ \t\r\n\0][^\r\n]*)(\r?\n)?")
_RECORD_START, _RECORD_END = b'{"record": "', re.compile(rb'"sum": \d+\D')
_NOT_JSON = "it is not JSON"


@dataclass
class Decoded:
    """A journal up to its last good record, and what is wrong with the line after that."""

    records: list[Record] = field(default_factory=list)
    size: int = 0
    checksum: int = 0
    lacks_line_end: bool = False
    damaged_line: int = 0  # It is 0 if nothing is wrong, or if only the last line was torn.
    why: str = ""


def encode(records: Iterable[Record], checksum: int = 0) -> tuple[bytes, int]:
    """The lines of these records, and the checksum that the next record builds on."""
    lines = []
    for record in records:
        checksum = _checksum(record, checksum)
        lines.append(json.dumps(record | {"sum": checksum}).encode() + b"\n")
    return b"".join(lines), checksum


def decode(raw: bytes) -> Decoded:
    good = Decoded()
    for found in _LINE.finditer(raw, len(codecs.BOM_UTF8) * raw.startswith(codecs.BOM_UTF8)):
        line = found[1].rstrip(_FILLER)
        try:
            record, good.checksum = _parse(line, good.checksum)
        except ValueError as error:
            if not _is_torn(line, str(error), after=raw[found.end(1) :]):
                good.damaged_line, good.why = raw.count(b"\n", 0, found.start()) + 1, str(error)
            break
        good.records.append(record)
        good.lacks_line_end = line != found[1] or not found[2]
        good.size = found.start() + len(line) if good.lacks_line_end else found.end()
    return good


def _is_torn(line: bytes, fault: str, after: bytes) -> bool:
    """Whether this is a last line that was still being written when the power went.

    An editor may have ended it since. It is then dropped only if it is the start of a record and
    nothing more, since anything else may have been an answer that took effect.
    """
    if after.strip(_FILLER):
        return False
    is_a_start = fault == _NOT_JSON and _RECORD_START.startswith(line[: len(_RECORD_START)])
    return b"\n" not in after or (is_a_start and not _RECORD_END.search(line))


def _parse(line: bytes, before: int) -> tuple[Record, int]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise ValueError(_NOT_JSON) from None
    if not isinstance(record, dict) or "sum" not in record:
        raise ValueError("it is not a record of a game")
    if record.pop("sum") != (checksum := _checksum(record, before)):
        raise ValueError("it was changed, or a line before it is missing")
    return record, checksum


def _checksum(record: Record, before: int) -> int:
    return zlib.crc32(json.dumps(record).encode(), before)
