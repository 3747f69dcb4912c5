"""A battle at the table, for a notebook or a script."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from warcouncil.analysis.stats import flat
from warcouncil.api.arguments import AnyPath, AnyScenario, checked
from warcouncil.api.battles import told
from warcouncil.api.result import Result
from warcouncil.errors import WarCouncilError, nearest
from warcouncil.files.links.addresses import LOCAL, address
from warcouncil.files.writing import write_whole
from warcouncil.reports.blocks.document import Text
from warcouncil.reports.odds.cells import chance
from warcouncil.rules.battle.war import RESTS, Rest
from warcouncil.scenario.base import fixed_word
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import battle_only
from warcouncil.table.game import Game
from warcouncil.table.moves import Move
from warcouncil.table.questions import AskDice
from warcouncil.table.saves.format_2 import game_to_file, game_to_token, load_game, read_move, write_move
from warcouncil.table.view import View, gm_view, players_view
from warcouncil.table.war import next_at_the_table
from warcouncil.text import quoted

_HERO_KEYS = ("hero", "join", "taker", "patient")
_RESTS: dict[str, Rest] = {rest: rest for rest in RESTS}


class Table:
    """A battle played step by step, as on the app's Table page.

    A move is a dict, such as `{"do": "engage", "hero": "Wren", "engagement": "reserves"}`.
    """

    __module__ = "warcouncil"

    @checked
    def __init__(self, scenario: AnyScenario, seed: int = 1, number: int = 1, *, own_dice: bool = False) -> None:
        """Begins a battle with the dice of battle `number` of the seed's batch, or with your `own_dice`."""
        self._game = Game.begin(battle_only(scenario, "The table"), seed, number, own_dice=own_dice)

    @staticmethod
    @checked
    def load(saved: AnyPath) -> "Table":
        """The Table in a saved file, or in a link from the Table page."""
        table = object.__new__(Table)
        table._game = load_game(saved)
        return table

    @checked
    def view(self, *, players: bool = False) -> Result:
        """How the battle stands and its story so far: all of it, or only what the `players` may know."""
        return _result(players_view(self._game) if players else gm_view(self._game))

    @property
    def legal_moves(self) -> list[dict[str, Any]]:
        """The orders and answers that can be played now, the plainest first. There are none once the battle is over."""
        view = gm_view(self._game)
        return [_with_names(view.scenario, move) for move in view.legal_moves]

    @checked
    def play(self, move: Mapping[Any, Any] | str, **keys: Any) -> None:
        """Plays a move: a dict, or its `do` and its other keys. One that is not legal raises, and changes nothing.

        Typed dice need only their faces: `play("dice", faces=[14])`.
        """
        given = ({"do": move} if isinstance(move, str) else dict(move)) | keys
        view = gm_view(self._game)
        if given.get("do") == "dice" and isinstance(view.question, AskDice):
            given = write_move(view.question.rolled()) | given
        for key in _HERO_KEYS:
            if isinstance(given.get(key), str):
                given[key] = view.scenario.hero_index(given[key])
        self._game = self._game.play(read_move(given))

    def undo(self) -> None:
        """Takes back the last move."""
        self._game = self._game.undo()

    def redo(self) -> None:
        """Plays the last move that was undone."""
        self._game = self._game.redo()

    @property
    def scenario(self) -> BattleScenario:
        """The scenario as it was last given. To correct it, play `{"do": "correct", "scenario": changed}`."""
        return self._game.prepared

    @checked
    def save(self, path: AnyPath) -> None:
        """Writes the battle as a JSON file that `load`, the command and the Table page open."""
        write_whole(Path(path), [game_to_file(self._game)])

    @checked
    def link(self, base: str = LOCAL) -> str:
        """The GM's address for this battle in the app whose first page is at `base`."""
        return address(base, "table", {"t": game_to_token(self._game)})

    @checked
    def next_battle(self, into: AnyScenario | None = None, rest: str = "none") -> BattleScenario:
        """The scenario `into`, or this one again, with this battle's wounds, spent slots, renown and losses.

        A "short" `rest` heals half of the wounds. A "long" one heals all, and restores the slots.
        """
        if fixed_word(rest) not in _RESTS:
            raise WarCouncilError(f"rest: there is no {quoted(rest)} rest. {nearest(rest, RESTS)}")
        field = battle_only(into, "A war") if into else None
        return next_at_the_table(self._game.record, field, _RESTS[fixed_word(rest)])

    def __repr__(self) -> str:
        return repr(self.view())

    def _repr_html_(self) -> str:
        return self.view()._repr_html_()


def _with_names(scenario: BattleScenario, move: Move) -> dict[str, Any]:
    return {key: scenario.heroes[value].name if key in _HERO_KEYS else value for key, value in write_move(move).items()}


def _result(view: View) -> Result:
    record, odds, (allies, enemy) = (
        view.record,
        view.forecast or view.forecast_question.work_out(),
        view.scenario.armies,
    )
    choices = [
        _with_names(view.scenario, move) | flat(stakes.to_the_end) | flat({"army_wins": stakes.army_wins})
        for move, stakes in odds.stakes.items()
    ]
    values = {"name": view.scenario.name, "over": record.is_over, "track": record.latest.track, "step": view.step}
    values |= flat({"allies": odds.allies, "enemy": odds.enemy})
    standing = []
    if not record.is_over:
        waiting = view.question.wants if view.question else "the GM"
        chances = f"{allies.name} {chance(odds.allies).main}, {enemy.name} {chance(odds.enemy).main}"
        standing.append(Text(f"Turn {view.turn} is waiting for {waiting}. The chances to win: {chances}."))
    return told(record, values, more_blocks=standing, more_frames={"choices": lambda: choices})
