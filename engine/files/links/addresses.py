"""Share links: the address that opens a scenario, and the scenario that an address holds."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlencode

from pydantic import TypeAdapter, ValidationError

from warcouncil.dice import MAX_SEED
from warcouncil.errors import WarCouncilError, within
from warcouncil.files.links.mangled import query_of
from warcouncil.files.links.tokens import pack, unpack
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario, from_data, to_data
from warcouncil.scenario.identity import History, Versions
from warcouncil.scenario.plot.secrets import for_players

LOCAL = "http://127.0.0.1:8501"  # as the app opens itself; to a browser, "localhost" is a site with its own My battles
PAGE_PATHS = (
    *("armies", "heroes", "plot", "house-rules", "battle", "batch", "risk", "what-if", "harvest"),
    *("table", "plan", "join", "screen"),
)

_TABLE_FORMATS = (1, 2)

# The most characters of a link that each will take.
MAX_IN_CHAT = 2000  # a Discord message
MAX_ADDRESS = 8000  # a proxy with its usual settings
MAX_SERVED = 16_000  # the app's own server
_HISTORY = TypeAdapter(dict[str, Versions])


def to_token(scenario: Scenario) -> str:
    data = to_data(scenario)
    del data["format"]  # the token starts with it
    return pack(data)


def from_token(token: str) -> Scenario:
    return from_data(unpack(token))


def history_token(scenario: Scenario) -> str:
    """The token that holds the scenario's history, or "" if it has none."""
    return pack(scenario.history.lists) if isinstance(scenario, BattleScenario) and scenario.history.lists else ""


def with_history_from(token: str, scenario: Scenario) -> Scenario:
    """The scenario with the history in the token. If that is damaged, the link still opens, and names must do."""
    if token and isinstance(scenario, BattleScenario):
        with suppress(WarCouncilError, ValidationError):
            return scenario.with_history(History(_HISTORY.validate_python(unpack(token))))
    return scenario


@lru_cache(maxsize=16)
def from_table_token(token: str) -> Scenario:
    """The scenario of a battle at the table as the GM last gave it, read without playing the battle."""
    save = unpack(token, _TABLE_FORMATS)
    try:
        moves = [move for part in (*save.get("turns", ()), save) for move in part.get("moves", ())]
        corrections = [move for move in moves if move.get("do") == "correct"]
        data = [save, *corrections][-1]["scenario"]
    except (AttributeError, KeyError, TypeError):
        raise WarCouncilError("The battle in the link is damaged: it holds no scenario and moves.") from None
    return from_data(data)


def scenario_in(query: Mapping[str, str]) -> Scenario | None:
    """The scenario in an address's parameters. One with a battle at the table may leave it to that battle's token."""
    if "s" in query:
        return from_token(query["s"])
    return from_table_token(query["t"]) if "t" in query else None


def from_link(link: str) -> Scenario:
    """The scenario in a link, or in the one link in a message."""
    query = query_of(link)
    if scenario := scenario_in(query):
        return scenario
    if "plan" in query:
        raise WarCouncilError("This link holds a player's plan, not a scenario. Open it in the app to add it to yours.")
    raise WarCouncilError("The link holds no scenario: it has no ?s= part. Copy the whole address.")


def address(base: str, page: str, query: dict[str, str]) -> str:
    """The address of a page of the app whose first page is at `base`."""
    return f"{base.rstrip('/')}/{page}?{urlencode(query)}"


def link(scenario: Scenario, base: str = LOCAL, *, players: bool = False, seed: int = 1) -> str:
    """The address that opens `scenario`, with the dice of `seed`, in the app at `base` or with a page at `base`.

    With `players`, it opens on the players' screen, and the GM's secrets are left out of the link itself.
    """
    query = {"s": to_token(for_players(scenario) if players else scenario)}
    if within("seed", seed, 0, MAX_SEED) != 1:
        query["seed"] = str(seed)
    if players:
        query["view"] = "player"

    page = ""
    if scenario.system == "harvest":
        page = "harvest"
    elif players:
        page = "risk"

    path, _, old_query = base.strip().partition("#")[0].partition("?")
    parent, _, last = path.rpartition("/")
    if last not in PAGE_PATHS or parent.endswith("/"):
        return address(path, page, query)
    if old_query:  # copied from the address bar, so `last` is a page
        return address(parent, page, query)
    # `last` may be a page, or the end of the path that the app is served under. This address opens either way.
    return address(parent, last, query)


def length_warning(link: str) -> str | None:
    """What to tell whoever is about to send a link that is too long to arrive, or None if it is short enough."""
    length = f"This link has {len(link):,} characters"
    if len(link) > MAX_SERVED:
        return f"{length}, and the app may refuse one over {MAX_SERVED:,}. Send the file instead."
    if len(link) > MAX_ADDRESS:
        return f"{length}: too many for Discord, and some servers refuse over {MAX_ADDRESS:,}. Send the file instead."
    if len(link) > MAX_IN_CHAT:
        return f"{length}, and a Discord message holds {MAX_IN_CHAT:,}. It will fit in an email."
    return None
