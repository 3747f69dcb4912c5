"""A game as a JSON file and as a link's token. Both hold the same data, in table format 2."""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from hashlib import sha256
from types import GenericAlias
from typing import Annotated, Any

from cachetools import LRUCache
from pydantic import ConfigDict, Field, PlainSerializer, PlainValidator, TypeAdapter, ValidationError

from warcouncil.dice import MAX_NUMBER, MAX_SEED
from warcouncil.errors import WarCouncilError
from warcouncil.files.links.mangled import query_of
from warcouncil.files.links.tokens import TOKEN, as_json, pack, unpack
from warcouncil.files.reading import MAX_SAVE_BYTES, read_file, text_of
from warcouncil.meter import TooMuchWorkError, at_most
from warcouncil.rules.battle.events import EVENTS, Event
from warcouncil.rules.battle.snapshot import Snapshot
from warcouncil.scenario.base import MAX_BYTES, Model
from warcouncil.scenario.chart import Engagement
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.heroes import MAX_HEROES
from warcouncil.scenario.validation import validated
from warcouncil.table.game import MOST_TO_OPEN, Game, Turn
from warcouncil.table.moves import MOVES, Move, SavedScenario, StrictHeroId
from warcouncil.table.position import MAX_MOVES, TURN_IS_FULL
from warcouncil.table.saves.checking import check_game, gambits_in
from warcouncil.table.saves.format_1 import migrate
from warcouncil.text import quoted

TABLE_FORMAT = 2
# In a whole save. They bound the work of opening one, and are well past what twenty heroes need for 100 turns.
_MOST_ENTRIES, _MOST_CORRECTIONS = 60_000, 300
_MOST_SCENARIO_BYTES = 2 * 2**20  # of all its copies of the scenario, which are the slowest part to read
_TOO_MUCH_WORK = "This save is too much work to open: it holds far more moves or rulings than any real battle."

_refusals: LRUCache[bytes, str] = LRUCache(1000)  # by the digest of a token
_refusals_lock = threading.Lock()


@cache
def _values_of(tag: str) -> TypeAdapter[Any]:
    """Reads and writes the fields of one kind of event as a list."""
    values: Any = GenericAlias(tuple, tuple(field.type for field in fields(EVENTS[tag])))
    return TypeAdapter(values, config=ConfigDict(str_max_length=10_000))


def _write_event(event: Event) -> list[Any]:
    values = tuple(getattr(event, field.name) for field in fields(event))
    return [event.tag, *_values_of(event.tag).dump_python(values, mode="json", exclude_defaults=True)]


def _read_event(data: Any) -> Event:
    if isinstance(data, Event):
        return data
    if not (isinstance(data, list) and data and isinstance(data[0], str) and (kind := EVENTS.get(data[0]))):
        raise ValueError("this is not a kind of event that War Council knows.")
    later_fields = [field.default for field in fields(kind)[len(data) - 1 :]]
    try:
        return kind(*_values_of(kind.tag).validate_python([*data[1:], *later_fields]))
    except ValidationError:
        raise ValueError(f"this {quoted(data[0])} event has figures that no such event can have.") from None


def write_move(move: Move) -> dict[str, Any]:
    return {"do": move.do} | move.model_dump(mode="json", exclude_defaults=True)


def read_move(data: Any) -> Move:
    """The move that `write_move` wrote, such as {"do": "engage", "hero": 0, "engagement": "reserves"}."""
    if isinstance(data, Move):
        return data
    if not (isinstance(data, dict) and isinstance(data.get("do"), str) and (kind := MOVES.get(data["do"]))):
        raise WarCouncilError(f"This is not a move. A move is a table whose `do` is one of: {', '.join(MOVES)}.")
    return validated(kind, data)


_SavedEvent = Annotated[Event, PlainValidator(_read_event), PlainSerializer(_write_event)]
_SavedMove = Annotated[Move, PlainValidator(read_move), PlainSerializer(write_move)]
_Moves = Annotated[tuple[_SavedMove, ...], Field(max_length=MAX_MOVES, fail_fast=True)]


class _SavedTurn(Model):
    scenario: SavedScenario | None = None  # only if it was corrected since the turn before
    moves: _Moves = ()
    events: tuple[_SavedEvent, ...] = Field(max_length=3 * MAX_MOVES, fail_fast=True)
    snapshot: Snapshot
    orders: tuple[tuple[StrictHeroId, Engagement], ...] | None = Field(None, max_length=MAX_HEROES)
    last_move_at: int = Field(0, ge=0, le=3 * MAX_MOVES, strict=True)


class _Save(Model):
    scenario: SavedScenario
    gambits: tuple[Gambit, ...] = Field((), max_length=100, fail_fast=True)  # the standard ones that it has met
    seed: int = Field(ge=0, le=MAX_SEED, strict=True)
    number: int = Field(1, ge=1, le=MAX_NUMBER, strict=True)
    own_dice: bool = False
    start: Snapshot
    turns: tuple[_SavedTurn, ...] = Field((), max_length=100, fail_fast=True)
    moves: _Moves = ()
    undone: _Moves = ()


def game_to_data(game: Game) -> dict[str, Any]:
    scenarios = [game.scenario, *(turn.scenario for turn in game.turns)]
    own = {gambit.id for scenario in scenarios for gambit in scenario.gambits}
    met = {id_: None for turn in game.turns for event in turn.events for id_ in gambits_in(event) if id_ not in own}
    definitions = {**game.last_turns_end().gambits, **game.saved_gambits}
    turns = tuple(
        _SavedTurn.model_construct(
            scenario=None if turn.scenario == before else turn.scenario,
            moves=turn.moves,
            events=turn.events,
            snapshot=turn.snapshot,
            orders=tuple(sorted(turn.kept_orders.items())),
            last_move_at=turn.last_move_at,
        )
        for turn, before in zip(game.turns, scenarios, strict=False)
    )
    save = _Save.model_construct(
        scenario=game.scenario,
        gambits=tuple(definitions[id_] for id_ in met),
        seed=game.seed,
        number=game.number,
        own_dice=game.own_dice_at_start,
        start=game.start,
        turns=turns,
        moves=game.moves,
        undone=game.undone,
    )
    return {"format": TABLE_FORMAT} | save.model_dump(mode="json", exclude_defaults=True)


def game_from_data(data: Any) -> Game:
    """The game in the data of a save of any format, checked."""
    if not isinstance(data, dict) or "scenario" not in data:
        raise WarCouncilError("This is not a saved battle: it holds no scenario and moves.")
    keys = dict(data)
    version = keys.pop("format", 1)
    if type(version) is not int or version < 1:
        raise WarCouncilError(f"format: {quoted(version)} is not allowed; use {TABLE_FORMAT}.")
    if version > TABLE_FORMAT:
        raise WarCouncilError(
            f"format: {quoted(version)} is newer than this War Council, which reads saved battles up to format "
            f"{TABLE_FORMAT}. Upgrade War Council to open it."
        )
    if version == 1:
        if _length(data) > MAX_BYTES:
            raise WarCouncilError(f"A battle saved in format 1 cannot be over {MAX_BYTES // 1024} KB.")
        with _within_reach():
            return migrate(keys)
    _check_size(keys)
    save = validated(_Save, keys)
    turns, scenario, before, kept = [], save.scenario, save.start, dict[int, Engagement]()
    for turn in save.turns:
        scenario = turn.scenario or scenario
        kept = kept | _free_choices(before, turn.snapshot) if turn.orders is None else dict(turn.orders)
        turns.append(Turn(turn.moves, turn.events, turn.snapshot, scenario, kept, turn.last_move_at))
        before = turn.snapshot
    gambits = {gambit.id: gambit for gambit in save.gambits}
    game = Game(
        save.scenario, save.seed, save.number, save.start, save.own_dice, tuple(turns), save.moves, save.undone, gambits
    )
    check_game(game)
    with _within_reach():
        return game.as_far_as_it_fits()


def _free_choices(before: Snapshot, after: Snapshot) -> dict[int, Engagement]:
    """The orders that a turn saved without any leaves standing: each engagement that nothing forced on its hero."""
    bound = {hero for unit in before.units if unit.mission or unit.sent_back for hero in unit.members}
    return {hero: unit.engagement for unit in after.units for hero in unit.members if hero not in bound}


@contextmanager
def _within_reach() -> Iterator[None]:
    """Bounds the work of playing a save's moves again."""
    with at_most(MOST_TO_OPEN, _TOO_MUCH_WORK):
        try:
            yield
        except TooMuchWorkError as error:
            if str(error) not in (TURN_IS_FULL, _TOO_MUCH_WORK):  # a caller's own limit says nothing about the save
                raise
            raise WarCouncilError(_TOO_MUCH_WORK) from None


def _check_size(data: dict[str, Any]) -> None:
    """Raises if a save's data, not yet validated, holds too many moves, events or corrections."""

    def listed_under(holder: Any, key: str) -> list[Any]:
        found = holder.get(key) if isinstance(holder, dict) else None
        return found if isinstance(found, list) else []

    holders = [data, *listed_under(data, "turns")]
    entries = [
        entry for holder in holders for key in ("moves", "undone", "events") for entry in listed_under(holder, key)
    ]
    if len(entries) > _MOST_ENTRIES:
        raise WarCouncilError(f"A battle can hold at most {_MOST_ENTRIES:,} moves and events.")
    if sum(isinstance(entry, dict) and "scenario" in entry for entry in entries) > _MOST_CORRECTIONS:
        raise WarCouncilError(f"A battle can hold at most {_MOST_CORRECTIONS} corrections.")
    copies = [each["scenario"] for each in (*holders, *entries) if isinstance(each, dict) and "scenario" in each]
    if _length(copies) > _MOST_SCENARIO_BYTES:
        raise WarCouncilError(f"A battle can hold at most {_MOST_SCENARIO_BYTES // 2**20} MB of corrected scenarios.")


def _length(data: Any) -> int:
    """How many characters the data takes as JSON."""
    try:
        return len(json.dumps(data, separators=(",", ":"), ensure_ascii=False))
    except RecursionError:
        raise WarCouncilError("This nests too deeply to be a saved battle.") from None


def _within_limit(game: Game) -> dict[str, Any]:
    """The game's data. Raises if it is so large that it could be saved but never opened again."""
    data = game_to_data(game)
    if len(as_json(data)) > MAX_SAVE_BYTES:
        raise WarCouncilError(f"This battle has grown past the limit of {MAX_SAVE_BYTES // 2**20} MB.")
    _check_size(data)
    return data


def game_to_token(game: Game) -> str:
    return pack(_within_limit(game), TABLE_FORMAT)


def game_from_token(token: str) -> Game:
    """The game in a link's token. A refusal is remembered, as a page asks again at each redraw."""
    digest = sha256(token.encode(errors="replace")).digest()
    with _refusals_lock:
        refusal = _refusals.get(digest)
    if refusal:
        raise WarCouncilError(refusal)
    data = unpack(token, (1, TABLE_FORMAT))
    try:
        return game_from_data(data)
    except TooMuchWorkError:
        raise
    except WarCouncilError as error:
        with _refusals_lock:
            _refusals[digest] = str(error)
        raise


def game_to_file(game: Game) -> bytes:
    return as_json(_within_limit(game))


def game_from_file(content: bytes | str) -> Game:
    text = text_of(content, MAX_SAVE_BYTES)
    try:
        data = json.loads(text)
    except RecursionError:
        raise WarCouncilError("The file nests too deeply to be a saved battle.") from None
    except ValueError as error:
        raise WarCouncilError(f"The file is not a saved battle, which is JSON: {str(error)[:200]}.") from None
    return game_from_data(data)


def load_game(saved: str | os.PathLike[str]) -> Game:
    """The game in a file, or in a link from the Table page."""
    name = os.fspath(saved)
    if os.path.exists(name):
        return read_file(name, game_from_file)
    query = {"t": name} if TOKEN.fullmatch(name) and not name.endswith(".json") else query_of(name)
    if "t" in query:
        return game_from_token(query["t"])
    if "mine" in query:
        raise WarCouncilError("This link only points into one browser's My battles. Save the battle there as a file.")
    if query:
        raise WarCouncilError("This link holds no battle at the table. Begin one, and copy the page's address.")
    raise WarCouncilError(f"There is no file called {quoted(name)}, and it is no link to a battle at the table.")
