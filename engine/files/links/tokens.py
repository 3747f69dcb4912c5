"""Data as a token for a link: the format version, a dot, and JSON that is deflated and written in base64url."""

import base64
import json
import math
import re
import zlib
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from warcouncil.errors import WarCouncilError
from warcouncil.files.reading import MAX_SAVE_BYTES
from warcouncil.scenario.base import FORMAT, MAX_BYTES

TOKEN = re.compile(r"([0-9]{1,6})\.([A-Za-z0-9_-]*)")
_DAMAGED = "The link is cut off or damaged. Ask for it again, and copy the whole address."
_TOO_BIG = "The link holds more than the limit of {:,} KB."


class _Inflated(NamedTuple):
    content: bytes
    length: int  # of the base64 that held it


@cache
def _dictionary(version: int) -> bytes:
    """Text that deflated data may refer to without holding it. For a battle at the table this halves the link.

    The file is a sample of what such a battle holds. It is part of table format 2, so not a byte of it may change.
    """
    return b"" if version == FORMAT else (files("warcouncil.files.links") / "table-dictionary.bin").read_bytes()


def as_json(data: Any) -> bytes:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()


def pack(data: Any, version: int = FORMAT) -> str:
    """The token that holds `data`, marked with the version of its format."""
    deflater = zlib.compressobj(9, zdict=_dictionary(version)) if _dictionary(version) else zlib.compressobj(9)
    packed = base64.urlsafe_b64encode(deflater.compress(as_json(data)) + deflater.flush())
    return f"{version}.{packed.decode().rstrip('=')}"


def unpack(token: str, versions: Collection[int] = (FORMAT,)) -> Any:
    """The data in a token of one of these format versions. Spaces within it and text after it do no harm."""
    version, packed = _split(token)
    if version > max(versions):
        raise WarCouncilError(
            f"This link is in format {version}, which is newer than this War Council. Upgrade War Council to open it."
        )
    if version not in versions:
        raise WarCouncilError(_DAMAGED)
    content = _inflate(packed, version).content
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        raise WarCouncilError(_DAMAGED) from None


def trimmed(text: str) -> str:
    """The token that `text` starts with, as it was written. A damaged one is left for `unpack` to refuse."""
    try:
        version, packed = _split(text)
        return f"{version}.{packed[: _inflate(packed, version).length]}"
    except WarCouncilError:
        return text


def _split(token: str) -> tuple[int, str]:
    if len(token) > 2 * MAX_BYTES:
        raise WarCouncilError(_TOO_BIG.format(MAX_BYTES // 1024))
    found = TOKEN.match("".join(token.split()))
    if not found:
        raise WarCouncilError(_DAMAGED)
    return int(found[1]), found[2]


def _inflate(packed: str, version: int) -> _Inflated:
    """The data in deflated base64, and how much of it that took. Its checksum tells a cut token from a followed one."""
    if len(packed) % 4 == 1:  # one character is less than a byte, and base64 refuses it
        packed = packed[:-1]
    deflated = base64.urlsafe_b64decode(packed + "==")
    limit = MAX_BYTES if version == FORMAT else MAX_SAVE_BYTES  # only a battle at the table has a later format
    inflater = zlib.decompressobj(zdict=_dictionary(version))
    try:
        content = inflater.decompress(deflated, limit + 1)
    except zlib.error:
        raise WarCouncilError(_DAMAGED) from None
    if len(content) > limit:
        raise WarCouncilError(_TOO_BIG.format(limit // 1024))
    if not inflater.eof:
        raise WarCouncilError(_DAMAGED)
    bytes_used = len(deflated) - len(inflater.unused_data)
    return _Inflated(content, math.ceil(bytes_used * 4 / 3))
