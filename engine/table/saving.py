"""A sitting as a link token and as a JSON file. Both hold the same data."""

import json
from typing import Any

from pydantic import Field

from warcouncil.dice import MAX_NUMBER, MAX_SEED
from warcouncil.errors import WarCouncilError
from warcouncil.scenario.base import FORMAT, Model
from warcouncil.scenario.files import check_format, from_data, to_data
from warcouncil.scenario.links import as_json, pack, unpack
from warcouncil.scenario.loading import battle_only
from warcouncil.scenario.source import MAX_BYTES, text_of
from warcouncil.scenario.validation import FaultError, validated
from warcouncil.table.moves import Dice, Move
from warcouncil.table.sitting import Sitting
from warcouncil.text import plain


class _Saved(Model):
    scenario: dict[str, Any]
    seed: int = Field(ge=0, le=MAX_SEED, strict=True)
    number: int = Field(1, ge=1, le=MAX_NUMBER, strict=True)
    moves: tuple[Move, ...] = Field((), fail_fast=True)


def _to_data(sitting: Sitting) -> dict[str, Any]:
    # Typed dice are most of a long battle's moves, so each is saved as a bare list.
    moves = [
        move.faces if isinstance(move, Dice) else {"do": move.do} | move.model_dump(exclude_defaults=True)
        for move in sitting.moves
    ]
    scenario = to_data(sitting.scenario)
    return {"format": FORMAT, "scenario": scenario, "seed": sitting.seed, "number": sitting.number, "moves": moves}


def _from_data(data: Any) -> Sitting:
    if not isinstance(data, dict) or "scenario" not in data:
        raise WarCouncilError("This is not a saved battle: it holds no scenario and moves.")
    keys = dict(data)
    check_format(keys.pop("format", FORMAT))
    if isinstance(moves := keys.get("moves"), list):
        keys["moves"] = [{"do": "dice", "faces": move} if isinstance(move, list) else move for move in moves]
    try:
        saved = validated(_Saved, keys)
    except FaultError as fault:
        if len(fault.path) < 2 or fault.path[0] != "moves":
            raise
        keys_within = "".join(f", {plain(step[:40])}" for step in fault.path[3:] if isinstance(step, str))
        raise WarCouncilError(f"Move {int(fault.path[1]) + 1}{keys_within}: {fault.cause}") from None
    scenario = battle_only(from_data(saved.scenario), "The table")
    return checked_size(Sitting(scenario, saved.seed, saved.number, saved.moves))


def replayed(sitting: Sitting) -> Sitting:
    try:
        _ = sitting.position
    except WarCouncilError as error:
        raise WarCouncilError(f"The saved battle's moves cannot be replayed. {error}") from None
    return sitting


def checked_size(sitting: Sitting) -> Sitting:
    """Refuses a sitting that could be saved but never opened again."""
    if len(sitting_to_file(sitting)) > MAX_BYTES:
        raise WarCouncilError(f"This battle has grown past the limit of {MAX_BYTES // 1024} KB.")
    return sitting


def sitting_to_token(sitting: Sitting) -> str:
    return pack(_to_data(sitting))


def unplayed_from_token(token: str) -> Sitting:
    """Its moves are not yet checked, which for a very large battle takes a while: see `replayed`."""
    return _from_data(unpack(token))


def sitting_to_file(sitting: Sitting) -> bytes:
    return as_json(_to_data(sitting))


def sitting_from_file(content: bytes | str) -> Sitting:
    text = text_of(content)
    try:
        data = json.loads(text)
    except RecursionError:
        raise WarCouncilError("The file nests too deeply to be a saved battle.") from None
    except ValueError as error:
        raise WarCouncilError(f"The file is not a saved battle, which is JSON: {str(error)[:200]}.") from None
    return replayed(_from_data(data))
