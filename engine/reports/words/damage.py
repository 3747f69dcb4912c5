"""A roll for damage in words, at the scenario's scale."""

from warcouncil.scenario.battle import Rules


def damage_roll(dice: int, rules: Rules) -> str:
    """Such as "2d6", or "2d6 × 45%" where damage is scaled."""
    roll = f"{dice}d{rules.damage_die}"
    return roll if rules.damage_scale == 100 else f"{roll} × {rules.damage_scale:,}%"
