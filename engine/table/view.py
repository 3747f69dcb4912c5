"""What one viewer may know of a battle at the table. Pages, reports, the command and notebooks see only this."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from warcouncil.analysis.batch.splitting import Progress
from warcouncil.analysis.question import Question
from warcouncil.lazy import cached_property
from warcouncil.rules.battle.army import ArmyDice, army_bonuses, army_dice
from warcouncil.rules.battle.arrays import ThisTurn
from warcouncil.rules.battle.asking import Purpose
from warcouncil.rules.battle.bonuses import Items, itemised
from warcouncil.rules.battle.events import ArmyRolled
from warcouncil.rules.battle.record import Record
from warcouncil.rules.battle.state import Battle
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.forecast import Forecast, forecast, settled
from warcouncil.table.futures import without_secret_plans
from warcouncil.table.game import Game
from warcouncil.table.knowledge import PlayersKnowledge, unlabelled
from warcouncil.table.rulings.ruling import ready_rulings

Step = Literal["orders", "armies", "heroes", "over"]
_MOST_PAST_FORECASTS = 16


class ArmyRoll(NamedTuple):
    """What an army rolls this turn, or has rolled."""

    dice: ArmyDice
    bonuses: Items
    rolled: ArmyRolled | None


@dataclass(frozen=True)
class View:
    """A battle at the table as the GM, or the players, may see it now."""

    for_players: bool
    record: Record  # its `latest` is how things stand
    moved_at: tuple[int, ...]  # how many events the record had at each of the latest moves
    step: Step
    question: q.TableQuestion | None  # None when the battle is over, or waits for what this viewer may not know
    army_rolls: tuple[ArmyRoll, ...]  # none when the battle is over
    own_dice: bool
    forecast_question: Question[Forecast] = field(repr=False, compare=False)
    forecast: Forecast | None  # the odds, and the stakes of each choice; None until they have been sampled

    @property
    def scenario(self) -> BattleScenario:
        return self.record.scenario

    @property
    def turn(self) -> int:
        """The number of the turn in progress or, once the battle is over, of the last."""
        return self.record.turns if self.step == "over" else self.record.turns + 1

    def with_forecast(self, ask: Callable[[Question[Forecast]], Forecast | None] = Question.work_out) -> "View":
        """This view with its forecast, as `ask` answers its `forecast_question`. By default that is worked out here."""
        return self if self.forecast else replace(self, forecast=ask(self.forecast_question))

    @property
    def legal_moves(self) -> list[mv.Move]:
        """The orders and answers that can be given now, but for those that need figures: typed dice and results."""
        if not self.question:
            return []
        if self.for_players:
            return [move for move in self.question.moves if not isinstance(move, mv.RollArmies | mv.Act)]
        return [*self.question.moves, mv.OwnDice(yes=not self.own_dice), mv.Auto(), mv.Auto(to_the_end=True)]

    @cached_property
    def rulings(self) -> list[mv.Ruling]:
        """The rulings that the GM can make now and that need no figure or text."""
        if self.for_players or not (self.step == "over" or isinstance(self.question, q.AskOrders)):
            return []
        return list(ready_rulings(BetweenTurns(self.scenario, self.record.latest, self.record.gambits)))


def gm_view(game: Game, *, with_stakes: bool = True) -> View:
    """The game with nothing hidden. Without stakes, its forecast has only the odds as things stand, and is quicker."""
    record, position = game.record, game.position
    rolls = _army_rolls(record, position.battle)
    forecast_question = _forecast_question(game, for_players=False, with_stakes=with_stakes)
    ended = None if position.question else settled(record.latest)
    step = _step(position.question)
    return View(False, record, game.moved_at, step, position.question, rolls, game.own_dice, forecast_question, ended)


def players_view(game: Game, *, with_stakes: bool = True) -> View:
    """The game with no secret, note, label, swap or seed. Its odds are the odds as far as the players know."""
    position = game.position
    knowledge = PlayersKnowledge(game.record, position.question)
    battle = position.battle
    if battle:
        known = without_secret_plans(position.opening, knowledge).battle()
        battle = replace(battle, setup=known.setup, by_the_gm=known.by_the_gm, this_turn=_as_known(battle, knowledge))
    rolls = tuple(roll._replace(bonuses=unlabelled(roll.bonuses)) for roll in _army_rolls(knowledge.record, battle))
    # With nothing hidden, the players and the GM share one forecast.
    forecast_question = _forecast_question(game, for_players=_hides_something(game, knowledge), with_stakes=with_stakes)
    ended = None if position.question else settled(knowledge.record.latest)
    return View(
        True,
        knowledge.record,
        tuple(map(knowledge.events_known_of, game.moved_at)),
        _step(position.question),
        knowledge.question,
        rolls,
        game.own_dice,
        forecast_question,
        ended,
    )


def _forecast_question(game: Game, *, for_players: bool, with_stakes: bool) -> Question[Forecast]:
    work = _players_forecast if for_players else _true_forecast
    return Question(work, replace(game, undone=(), moves_lost=0), with_stakes)


def _true_forecast(game: Game, with_stakes: bool, progress: Progress) -> Forecast:
    return forecast(game, with_stakes=with_stakes)


def _players_forecast(game: Game, with_stakes: bool, progress: Progress) -> Forecast:
    """The forecast as far as the players know, with the heroes numbered as they know them."""
    knowledge = PlayersKnowledge(game.record, game.position.question)
    found, stakes = forecast(game, knowledge, with_stakes=with_stakes), {}
    for move, at_stake in found.stakes.items():
        unit = game.record.latest.unit_of(vars(move)["hero"])
        speaker = next(hero for hero in game.record.latest.standing(unit) if hero in knowledge.heroes)
        stakes[move.model_copy(update={"hero": knowledge.heroes.index(speaker)})] = at_stake
    return replace(found, down=tuple(found.down[hero] for hero in knowledge.heroes), stakes=stakes)


def past_forecasts(game: Game, *, for_players: bool) -> Question[dict[float, Forecast]]:
    """The question of the odds as they stood at the start and after finished turns, by the number of turns played."""
    return Question(_past_forecasts, game.after(len(game.turns)), for_players)


def _past_forecasts(game: Game, for_players: bool, progress: Progress) -> dict[float, Forecast]:
    # A long battle gets every second or fourth turn, so that the forecasts already made are used again.
    played, stride = len(game.turns), 1
    while played > stride * _MOST_PAST_FORECASTS:
        stride *= 2
    viewer, found = players_view if for_players else gm_view, dict[float, Forecast]()
    for turns in range(0, played + 1, stride):
        view = viewer(game.after(turns), with_stakes=False)
        found[turns] = view.forecast or view.forecast_question.answer()
        progress((turns + 1) / (played + 1))
    return found


def has_secrets(game: Game) -> bool:
    """Whether the players' odds may differ from the true ones, because of something that they do not know."""
    return _hides_something(game, PlayersKnowledge(game.record, game.position.question))


def _hides_something(game: Game, knowledge: PlayersKnowledge) -> bool:
    state = game.record.latest
    added = ((side, modifier) for side, army in enumerate(state.armies) for modifier in army.modifiers)
    return bool(knowledge.hidden or state.skipped) or not all(knowledge.knows(*each) for each in added)


def _as_known(battle: Battle, knowledge: PlayersKnowledge) -> ThisTurn:
    """The turn in progress, without the retirements of hidden heroes, which are only orders so far."""
    retirements = battle.this_turn.retirements.copy()
    for unit in knowledge.true_question.units if isinstance(knowledge.true_question, q.AskOrders) else ():
        for each in unit.heroes:
            if each.retires and each.hero in knowledge.hidden.heroes:
                retirements[SIDES.index(battle.setup.heroes[each.hero].side)] -= 1
    return replace(battle.this_turn, retirements=retirements)


def _step(question: q.TableQuestion | None) -> Step:
    match question:
        case None:
            return "over"
        case q.AskOrders() | q.AskDice(Purpose.CHANCE):
            return "orders"
        case q.AskDice(Purpose.ARMY):
            return "armies"
    return "heroes"


def _army_rolls(record: Record, battle: Battle | None) -> tuple[ArmyRoll, ...]:
    if not battle:
        return ()
    this_turn = record.events_by_turn[record.turns :]
    made = {event.side: event for events in this_turn for event in events if isinstance(event, ArmyRolled)}
    return tuple(
        ArmyRoll(
            army_dice(battle, side),
            made[side].bonuses if side in made else itemised(army_bonuses(battle, side)),
            made.get(side),
        )
        for side in range(2)
    )
