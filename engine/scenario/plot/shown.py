"""The keys of a scenario that players may be shown. A key that is not listed here is left out of their copy."""

from typing import Any

from pydantic import BaseModel

from warcouncil.scenario import harvest
from warcouncil.scenario.armies import RATINGS, Army, Champion, Enemy, LabelledBonus, Modifier
from warcouncil.scenario.battle import BattleScenario, Losses, Rules, Start
from warcouncil.scenario.chart import Chart, Columns, Row
from warcouncil.scenario.data import Scenario, to_data
from warcouncil.scenario.effects import ARMY_EFFECTS, BATTLE_EFFECTS, ArmyEffect
from warcouncil.scenario.fields import inner_model
from warcouncil.scenario.gambit import EachTurn, Feat, Gambit, Needs, Now, Reward, Stage
from warcouncil.scenario.heroes import Hero, Tactics
from warcouncil.scenario.plot.events import CONDITIONS, EVENT_EFFECTS, Missing, ScriptedEvent, When

_ARMY = (
    "name commander size fortifications commander_killed break_point champion_bonus guard_bonus commander_engagement "
    f"modifiers champions {' '.join(RATINGS)}"
)
_SHOWN: dict[type[BaseModel], str] = {
    BattleScenario: (
        "system name briefing setting deck weights rules start losses allies enemy heroes chart gambits events"
    ),
    Rules: (
        "curve overwhelming_forces spell_slots slot_counts deeds damage_die damage_scale armor armor_applies "
        "group_shift tide_from heroes_fight_last_turn retire_morale_dip xp_per_reputation turn_limit"
    ),
    Start: "track last_winner",
    Losses: "per_turn per_point rout",
    Army: _ARMY,
    Enemy: _ARMY,
    Modifier: "value from_turn to_turn",
    Champion: "name attack_bonus damage_dice lives kind xp prize",
    Hero: (
        "name character_class level attack_bonus armor_class hit_points wounds healing spent_healing side group traits "
        "spell_slots spent_slots save_chance shot_chance renown tactics"
    ),
    Tactics: "engagement when_winning when_losing fall_back_below retire_below fights gambits",
    Chart: "columns rows",
    Columns: "winning even losing",
    Row: "lowest cells",
    Gambit: "id name text needs now each_turn stages reward mechanic can_hand_off gm_chooses",
    Needs: "once trait from_turn own_commander enemy_commander enemy_fortification",
    Now: "dice_times failed_save_dice_times reputation_times reputation feats heal_dice next_chart prize",
    Feat: "at_least reputation",
    EachTurn: "chart reputation",
    Stage: "chart reputation engagement",
    Reward: "own_roll enemy_roll own_fortifications enemy_fortifications reputation track gamble prize",
    # A clause is shown with its event. It can hold no text but a marked name, and a secret name hides the event.
    ScriptedEvent: " ".join(["name text when missing allies enemy offer_to", *BATTLE_EFFECTS, *EVENT_EFFECTS]),
    Missing: "condition",
    When: " ".join(CONDITIONS),
    ArmyEffect: " ".join(ARMY_EFFECTS),
    harvest.HarvestScenario: "system name rules verdicts tolls heroes blocks clashes",
    harvest.HarvestRules: "dc_scale",
    harvest.Verdicts: "rout_below defeat_below stalemate_up_to victory_up_to",
    harvest.Tolls: "bruised_from wounded_from mauled_from devastated_from",
    harvest.Roller: "name level bonus extra_dice",
    harvest.Clash: "name severity foes dc_modifiers roll_modifiers",
    harvest.Foe: "name level count",
    LabelledBonus: "value",
}
SHOWN = {model: frozenset(keys.split()) for model, keys in _SHOWN.items()}
# The GM's lines are for the moment when they are read aloud, so only a table's copy has them, and no link.
LINES: dict[type[BaseModel], tuple[str, str]] = {
    BattleScenario: ("victory", "defeat"),
    Champion: ("entrance", "fall"),
    Gambit: ("success", "failure"),
}


def shown_to_players(scenario: Scenario, *, with_lines: bool = False) -> dict[str, Any]:
    """The scenario's data, with only the keys that are listed."""
    data: dict[str, Any] = _shown(type(scenario), to_data(scenario), with_lines)
    return data


def _shown(model: type[BaseModel] | None, data: Any, with_lines: bool) -> Any:
    if model and isinstance(data, list):
        return [_shown(model, entry, with_lines) for entry in data]
    if not model or not isinstance(data, dict):
        return data
    fields, listed = model.model_fields, SHOWN.get(model, frozenset()).union(LINES.get(model, ()) if with_lines else ())
    shown = {key: _shown(inner_model(fields[key]), value, with_lines) for key, value in data.items() if key in listed}
    return shown | {"label": ""} if issubclass(model, LabelledBonus) else shown  # a modifier must have a label
