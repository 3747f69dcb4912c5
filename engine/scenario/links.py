"""Share links. A token is the format version, a dot, and JSON that is deflated and written in base64url."""

import base64
import json
import re
import zlib
from typing import Any
from urllib.parse import parse_qs, urlencode

from warcouncil.errors import WarCouncilError
from warcouncil.scenario.base import FORMAT
from warcouncil.scenario.files import Scenario, check_format, from_data, to_data
from warcouncil.scenario.source import MAX_BYTES

LOCAL = "http://localhost:8501"
MAX_ADDRESS = 8000  # proxies commonly refuse longer addresses

TOKEN = re.compile(r"([0-9]{1,6})\.([A-Za-z0-9_-]*)")
_DAMAGED = "The link is cut off or damaged. Ask for it again, and copy the whole address."
_TOO_BIG = f"The link holds more than the limit of {MAX_BYTES // 1024} KB."


def as_json(data: Any) -> bytes:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()


def pack(data: Any) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(as_json(data), 9))
    return f"{FORMAT}.{packed.decode().rstrip('=')}"


def unpack(token: str) -> Any:
    if len(token) > 2 * MAX_BYTES:
        raise WarCouncilError(_TOO_BIG)
    # Chat programs take the end of a sentence along with a link.
    if not (found := TOKEN.fullmatch(token.strip().rstrip(".,;:!)>"))):
        raise WarCouncilError(_DAMAGED)
    check_format(int(found[1]))
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(found[2] + "=="), MAX_BYTES + 1)
        if len(content) <= MAX_BYTES and inflater.eof:
            return json.loads(content)
    except (ValueError, zlib.error, RecursionError):
        raise WarCouncilError(_DAMAGED) from None
    raise WarCouncilError(_TOO_BIG if len(content) > MAX_BYTES else _DAMAGED)


def to_token(scenario: Scenario) -> str:
    data = to_data(scenario)
    del data["format"]  # the token starts with it
    return pack(data)


def from_token(token: str) -> Scenario:
    return from_data(unpack(token))


def query_of(link: str) -> dict[str, str]:
    query = link.strip().partition("?")[2].partition("#")[0]
    return {key: values[-1] for key, values in parse_qs(query).items()}


def from_link(link: str) -> Scenario:
    if not (token := query_of(link).get("s")):
        raise WarCouncilError("The link holds no scenario: it has no ?s= part. Copy the whole address.")
    return from_token(token)


def address(base: str, page: str, query: dict[str, str]) -> str:
    return f"{base.partition('?')[0].rstrip('/')}/{page}?{urlencode(query)}"


def for_players(scenario: Scenario) -> Scenario:
    """The same odds, without the GM's notes, the champions' names or the modifiers' labels."""
    data = to_data(scenario)
    data.pop("notes", None)
    for holder in (data.get("allies", {}), data.get("enemy", {}), *data.get("clashes", ())):
        for place, champion in enumerate(holder.get("champions", ()), 1):
            champion["name"] = f"Champion {place}"
        for key in ("modifiers", "dc_modifiers", "roll_modifiers"):
            for modifier in holder.get(key, ()):
                modifier["label"] = ""
    return from_data(data)


def link(scenario: Scenario, base: str = LOCAL, *, players: bool = False) -> str:
    """The address that opens `scenario` in the app served at `base`.

    With `players`, it opens on the Risk page and the GM's secrets are left out of the link itself.
    """
    page = "harvest" if scenario.system == "harvest" else "risk" if players else ""
    return address(base, page, {"s": to_token(for_players(scenario) if players else scenario)})
