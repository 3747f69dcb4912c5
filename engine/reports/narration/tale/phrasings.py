"""The tale's wording for what heroes and commanders do.

Every sentence stands alone, since any other may be left out. It is in the past tense with no "was", pronoun or
possessive for a name, so that it suits one hero or several, of any gender, and an army of any name.
"""

from typing import NamedTuple

from warcouncil.reports.words.names import TURN_MINUTES


class Telling(NamedTuple):
    """The ways to say one kind of moment, and how much it matters.

    `weight` is in Victory Points: about how far the moment moves the battle, or as much again for a hero's fate.
    A hero's fall counts as two. `mark` names the moment on a chart, and `deed` on a hero's card.
    """

    weight: float
    sentences: list[str]
    mark: str = ""
    deed: str = ""
    is_triumph: bool = False


WON = Telling(
    0.9,
    [
        "{who} met {foe} between the lines, and won",
        "{who} cut down {foe} in sight of both armies",
        "{foe} came looking for a fight, and {who} finished it",
        "{who} stood toe to toe with {foe}, and had the better of it",
    ],
    "{who} beat {foe}",
    "Beat {foe}",
    is_triumph=True,
)
WON_AT_A_PRICE = WON._replace(
    weight=1,
    sentences=[
        "{who} brought down {foe}, and bled for it",
        "it took blood to beat {foe}, but {who} did it",
        "{who} outlasted {foe}, and limped back to the line",
    ],
)
WON_A_PRIZE = WON._replace(
    weight=1.2,
    sentences=["{who} cut down {foe}, and came away with {prize}", "{who} beat {foe}, and claimed {prize}"],
)
WON_AND_FELL = WON._replace(
    weight=2.9,
    sentences=["{who} cut down {foe}, and fell in the same moment", "{who} beat {foe}, took a step, and fell"],
    mark="{who} fell beating {foe}",
    is_triumph=False,
)
AVENGED = WON._replace(
    weight=1.1,
    sentences=["{who} hunted down {foe}, in payment for a dead friend", "{who} avenged a friend by cutting down {foe}"],
)
DROVE_OFF = Telling(
    1.1,
    [
        "{who} drove {foe} back, bloodied but alive",
        "{foe} gave way before {who}, and lived to fight again",
        "{who} wounded {foe}, but could not make an end of it",
        "{who} sent {foe} reeling, though not for good",
    ],
    "{who} drove off {foe}",
    "Drove off {foe}",
    is_triumph=True,
)
DROVE_OFF_AND_FELL = DROVE_OFF._replace(
    weight=2.6,
    sentences=["{who} drove {foe} back, and then fell", "{foe} fled, but {who} did not rise to follow"],
    mark="{who} fell driving off {foe}",
    is_triumph=False,
)
LOST = Telling(
    0.55,
    [
        "{who} faced {foe}, and had the worst of it",
        "{foe} sent {who} reeling back into the ranks",
        "{who} tried to stop {foe}, and could not",
        "{foe} proved too much for {who}",
    ],
    deed="Stood up to {foe}",
)
LOST_AND_FELL = Telling(
    2.4,
    ["{foe} struck {who} down", "{who} stood against {foe}, and fell", "{who} went down before {foe}"],
    "{who} fell to {foe}",
)
REFUSED = Telling(
    1.3,
    [
        "{foe} called a challenge, and {who} backed away in sight of both armies",
        "{who} would not face {foe}, and everyone saw it",
    ],
    "{who} refused a challenge",
)
KILLED_THE_COMMANDER = Telling(
    4,
    ["{who} broke through the honour guard, and killed {commander}"],
    "{who} killed {general}",
    "Killed {general}",
    is_triumph=True,
)
STOPPED_BY_THE_GUARD = Telling(
    1.4,
    ["{who} went for {commander}, but the honour guard held"],
    "the guard stopped {who}",
    "Went for {general}",
)
COMMANDER_DIED = Telling(2.5, ["word ran along the line that {commander} lay dead"], "{commander} fell")
SHOT_HIT = Telling(
    1,
    [
        "{who} picked a champion out of the press, and did not miss",
        "the smoke thinned for a breath, and {who} shot a champion dead",
    ],
    "{who} shot a champion",
    "Shot a champion",
    is_triumph=True,
)
SHOT_MISSED = Telling(0.4, ["{who} had one clear shot at a champion, and missed"])
SCHEME_WORKED = Telling(
    1,
    ["the scheme that {who} had hatched threw {other} into confusion"],
    "{who} tricked the foe",
    "Tricked the foe",
)
SCHEME_FAILED = Telling(0.7, ["the scheme that {who} had hatched came to no good"])
RELIC_LOST = Telling(2, ["{other} tore the relic from where {who} lay"], "the relic was lost")
RELIC_RECOVERED = Telling(1, ["the relic that {who} had lost was won back"], "the relic was won back")
TENDED = Telling(
    0.5,
    [
        "{who} found {patient} among the wounded, and closed the worst of it",
        "{who} got to {patient} in time",
        "{patient} stood straighter once {who} had seen to the wounds",
    ],
    deed="Tended {patient}",
)
TENDED_THEMSELF = Telling(0.25, ["{who} stopped to bind a wound", "{who} found a moment to stop the bleeding"])
RETIRED = Telling(
    1.3,
    ["{who} had borne enough, and left the field", "{who} withdrew from the battle", "{who} quit the field"],
    "{who} retired",
)
ROSE = Telling(1.5, ["{who} rose again, and rejoined the fight"], "{who} rose again")
ARRIVED = Telling(1.3, ["{who} reached the field, and joined {army}"])  # often just a late player, so it never leads
LEFT = Telling(1, ["{who} took no further part"])
DEEDS_TIPPED_IT = Telling(
    1.1,
    [
        "it was the heroes' example that made the difference for {army}",
        "without the deeds of the heroes, it would have gone worse for {army}",
    ],
    "the heroes' deeds told",
)
DEEDS_HEARTENED = Telling(
    0.45,
    ["tales of the heroes ran through the ranks, and put heart into {army}", "{army} fought harder for the heroes"],
)
# The GM wrote it to be told, so it weighs much even if it changes nothing.
SCRIPTED = Telling(2, ["{name}"], "{name}")
SCRIPTED_SCENE = SCRIPTED._replace(mark="")  # one with no effect is no turning point
GAINED_BY_FATE = Telling(1, ["fortune turned toward {army}", "something shifted in favour of {army}"])

# By the engagement in which it happened.
FELL = {
    "reserves": Telling(2, ["even the reserves came under attack, and {who} fell there"], "{who} fell"),
    "disengaged": Telling(
        2, ["{who} fell at the edge of the fighting", "out on the flank, {who} went down"], "{who} fell"
    ),
    "engaged": Telling(
        2, ["{who} fell in the line", "{who} went down, and the line closed over the gap"], "{who} fell"
    ),
    "heavily_engaged": Telling(
        2, ["{who} went down in the thick of it", "at the very front, {who} fell"], "{who} fell"
    ),
}
FELL_SOMEHOW = Telling(2, ["{who} went down"], "{who} fell")
WOUNDED = Telling(
    0.2,
    [
        "{who} took a heavy wound",
        "{who} came out of it bleeding",
        "the fighting went hard for {who}",
        "a blow got through, and {who} staggered",
    ],
)
BARELY_STANDING = Telling(
    0.6,
    ["{who} could barely stand", "{who} stayed upright, but only just", "little strength remained to {who}"],
    "{who} nearly fell",
)
SHONE = {
    "reserves": Telling(0.1, ["{who} kept the reserves steady"]),
    "disengaged": Telling(0.1, ["{who} harried the flank", "{who} made trouble at the edge of the field"]),
    "engaged": Telling(
        0.1,
        ["{who} held a stretch of the line", "the ranks stood firmer around {who}", "{who} gave blow for blow"],
    ),
    "heavily_engaged": Telling(
        0.1,
        [
            "{who} fought at the very front",
            "{who} carved a path into the thick of it",
            "wherever the press was worst, there stood {who}",
        ],
    ),
}
SHONE_AND_BLED = Telling(
    0.25,
    [
        "{who} won glory, and paid for it in blood",
        "{who} fought on through a bad wound, and the ranks saw it",
        "{who} took a beating, and gave a worse one",
    ],
)
USUAL_DEEDS = {
    "reserves": "Waited with the reserves",
    "disengaged": "Harried the flank",
    "engaged": "Held the line",
    "heavily_engaged": "Fought at the front",
}

# A GM's own gambit is called by its name. Each standard one has its own words, by its id.
TOOK_UP = Telling(0.7, ["{who} took up “{gambit}”", "{who} answered the call of “{gambit}”"], deed="Took up “{gambit}”")
SAW_THROUGH = Telling(
    1.5, ["{who} saw “{gambit}” through to the end"], "{who} finished “{gambit}”", "Finished “{gambit}”"
)
LEFT_UNDONE = Telling(0.6, ["“{gambit}” was left undone"])
TAKEN_UP = {
    "battle_fury": Telling(0.4, ["a fury came over {who}", "{who} found a second wind"]),
    "magical_gift": Telling(0.35, ["a spent mage gave {who} one last blessing"]),
    "that_was_close": Telling(0.5, ["a stranger hauled {who} out from under an axe"], deed="Cheated death"),
    "banner": Telling(
        0.8,
        ["the banner of {army} went down, and {who} raised it again"],
        "{who} raised the banner",
        "Raised the banner",
    ),
    "sarge": Telling(0.55, ["a knot of leaderless soldiers fell in behind {who}"], deed="Rallied lost soldiers"),
    "two_graves": Telling(0.5, ["{who} saw a friend killed, and swore revenge"], deed="Swore revenge"),
    "shade": Telling(0.6, ["{who} crept up a dry ditch toward the archers"], deed="Went for the archers"),
    "wizard": Telling(0.6, ["{who} braved the fire to reach a wizard"], deed="Charged a wizard"),
    "hold_position": Telling(0.55, ["a runner brought {who} the order to stand fast"]),
    "break_through": Telling(0.55, ["the horns called for a wedge, and {who} led it"]),
    "lure": Telling(0.55, ["{who} set out to goad {other} into a chase"]),
    "savior": Telling(0.55, ["{who} shouldered a wounded comrade, a long way from the surgeons"]),
    "unlikely_help": Telling(0.55, ["{who} stopped to help a wounded foe"]),
    "engineers": Telling(0.5, ["{who} stood guard while the engineers dug"]),
    "sappers": Telling(0.5, ["{who} led the sappers toward the wall"]),
    "misbehave": Telling(0.6, ["{who} slipped away with some stolen cloaks and a cart"]),
    "come_with_me": Telling(
        0.7, ["{own_commander} called for a bodyguard, and {who} went"], deed="Guarded the commander"
    ),
    "capture_flag": Telling(
        0.9, ["{who} snatched the standard of {other}"], "{who} seized a standard", "Seized a standard"
    ),
    "relic": Telling(1, ["{who} bore the holy relic to the front"], "{who} bore the relic", "Bore the relic"),
}
SEEN_THROUGH = {
    "shade": Telling(
        0.8, ["{who} silenced the archers of {other}"], "{who} silenced the archers", "Silenced the archers"
    ),
    "wizard": Telling(0.8, ["{who} put an end to the wizard"], "{who} stopped the wizard", "Stopped the wizard"),
    "hold_position": Telling(0.6, ["{who} held a patch of ground against all comers"], deed="Held the ground"),
    "break_through": Telling(0.6, ["{who} drove a wedge clean through the line"], deed="Broke through the line"),
    "lure": Telling(0.6, ["{who} drew the foe off in a chase, and lived"], deed="Lured the foe away"),
    "savior": Telling(0.9, ["{who} got a wounded comrade to the surgeons"], "{who} saved an ally", "Saved an ally"),
    "unlikely_help": Telling(0.8, ["a wounded foe swore to serve {who}"], deed="Won over a foe"),
    "engineers": Telling(0.6, ["thanks to {who}, a new rampart rose"], "a rampart rose", "Guarded the engineers"),
    "sappers": Telling(0.7, ["{who} and the sappers brought a wall down"], "a wall came down", "Brought down a wall"),
    "capture_flag": Telling(
        1.3, ["{who} carried the captured standard home"], "{who} took a standard home", "Captured a standard"
    ),
}

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def spoken_duration(turns: int) -> str:
    """How long these turns take, in words to say aloud, such as "two and a half hours"."""
    hours, minutes = divmod(turns * TURN_MINUTES, 60)
    if hours == 0:
        return "half an hour" if minutes else "no time at all"
    if hours == 1:
        return "an hour and a half" if minutes else "an hour"
    number = _NUMBERS[hours - 2] if hours <= 12 else str(hours)
    return f"{number} and a half hours" if minutes else f"{number} hours"
