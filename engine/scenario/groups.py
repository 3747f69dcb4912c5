"""Which heroes are in one group."""

from collections.abc import Sequence

from warcouncil.scenario.heroes import Hero


def _group_key(hero: Hero) -> tuple[str, str]:
    return hero.side, " ".join(hero.group.casefold().split())


def with_groups_spelled_alike(heroes: Sequence[Hero], before: Sequence[Hero] = ()) -> tuple[Hero, ...]:
    """The heroes, where a group just typed as "wall" joins the "Wall" that another hero of that side is in.

    A hero who was already in their group `before` stays in it, so a saved file that has both keeps its meaning.
    """
    settled = {(hero.name, hero.side, hero.group) for hero in before}
    staying = [hero for hero in heroes if (hero.name, hero.side, hero.group) in settled]
    spellings: dict[tuple[str, str], str] = {}
    for hero in (*staying, *heroes):
        spellings.setdefault(_group_key(hero), hero.group)
    groups = {(hero.side, hero.group) for hero in staying}
    return tuple(
        hero if (hero.side, hero.group) in groups else hero.model_copy(update={"group": spellings[_group_key(hero)]})
        for hero in heroes
    )
