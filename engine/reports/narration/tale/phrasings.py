"""The tale's wording for what heroes and commanders do.

Every sentence stands alone, since any other may be left out. It is in the past tense with no "was", pronoun or
possessive for a name, so that it suits one hero or several, of any gender, and an army of any name.
"""

from collections.abc import Sequence
from typing import NamedTuple

from warcouncil.reports.words.names import TURN_MINUTES


class Telling(NamedTuple):
    """The ways to say one kind of moment. `mark` names it on a chart, and `deed` on a hero's card."""

    sentences: list[str]
    mark: str = ""
    deed: str = ""
    clauses: Sequence[str] = ()  # to follow "it turned when", if it is the kind of thing that can decide a battle
    is_triumph: bool = False


def _triumph(sentences: list[str], mark: str, deed: str) -> Telling:
    return Telling(sentences, mark, deed, clauses=[mark], is_triumph=True)


ARMIES_ROLLED = Telling([])  # `tides.py` has the words
WON = _triumph(
    [
        "{who} met {foe}, and won",
        "{who} cut down {foe} where everyone could see it",
        "{who} stood toe to toe with {foe}, and had the better of it",
        "{who} made an end of {foe}",
        "a space cleared around {who} and {foe}, and only {who} walked out of it",
        "{who} found a gap in the guard of {foe}",
        "{who} brought down {foe}",
    ],
    "{who} beat {foe}",
    "Beat {foe}",
)
WON_AND_FELL = WON._replace(
    sentences=[
        "{who} cut down {foe}, and fell in the same moment",
        "{who} beat {foe}, took a step, and fell",
        "{who} and {foe} went down together",
    ],
    mark="{who} fell beating {foe}",
)
AVENGED = WON._replace(
    sentences=["{who} hunted down {foe}, in payment for a dead friend", "{who} avenged a friend by cutting down {foe}"]
)
DROVE_OFF = Telling(
    [
        "{who} drove {foe} back, bloodied but alive",
        "{foe} gave way before {who}, and lived to fight again",
        "{who} wounded {foe}, but could not finish it",
        "{who} beat {foe} off, though not for good",
        "{foe} took one blow too many from {who}, and withdrew",
        "{who} had the better of {foe}, until others came between",
    ],
    "{who} drove off {foe}",
    "Drove off {foe}",
    is_triumph=True,
)
DROVE_OFF_AND_FELL = DROVE_OFF._replace(
    sentences=["{who} drove {foe} back, and then fell", "{foe} fled, but {who} did not rise to follow"],
    mark="{who} fell driving off {foe}",
)
LOST = Telling(
    [
        "{who} faced {foe}, and had the worst of it",
        "{foe} sent {who} staggering back",
        "{who} tried to stop {foe}, and could not",
        "{foe} proved too much for {who}",
        "{who} barely got away from {foe}",
        "{foe} beat {who} to the ground, and moved on",
        "{who} found out what {foe} could do",
        "nothing that {who} did seemed to trouble {foe}",
        "soldiers had to pull {who} clear of {foe}",
        "{who} challenged {foe}, and regretted it",
        "{foe} swatted {who} aside",
        "{who} lasted three blows against {foe}",
    ],
    deed="Stood up to {foe}",
    clauses=["{foe} beat {who}"],
)
LOST_AND_FELL = Telling(
    [
        "{foe} struck {who} down",
        "{who} stood against {foe}, and fell",
        "{who} went down before {foe}",
        "{who} met {foe}, and never rose",
        "{foe} left {who} lying in the dirt",
    ],
    "{who} fell to {foe}",
    clauses=["{who} fell to {foe}"],
)
REFUSED = Telling(
    ["{foe} called a challenge, and {who} backed away", "{who} would not face {foe}, and everyone saw it"],
    "{who} refused a challenge",
    clauses=["{who} refused a challenge"],
)
KILLED_THE_COMMANDER = _triumph(
    [
        "{who} broke through the honour guard, and killed {commander}",
        "{who} reached {commander}, and one blow was enough",
        "the guard closed too late, and {commander} fell to {who}",
    ],
    "{who} killed {general}",
    "Killed {general}",
)
STOPPED_BY_THE_GUARD = Telling(
    [
        "{who} went for {commander}, but the honour guard held",
        "{who} came within a few paces of {general}, and no nearer",
    ],
    "the guard stopped {who}",
    "Went for {general}",
)
COMMANDER_DIED = Telling(
    ["word went round that {commander} lay dead"], "{commander} fell", clauses=["{commander} fell"]
)
SHOT_HIT = _triumph(
    ["{who} picked a champion out of the press, and did not miss", "the smoke thinned, and {who} shot a champion dead"],
    "{who} shot a champion",
    "Shot a champion",
)
SCHEME_WORKED = _triumph(
    ["the scheme that {who} had hatched threw {other} into confusion"], "{who} tricked the foe", "Tricked the foe"
)
SCHEME_FAILED = Telling(["the scheme that {who} had hatched came to no good"])
RELIC_LOST = Telling(
    ["{other} tore the relic from where {who} lay"], "the relic was lost", clauses=["the relic was lost"]
)
RELIC_RECOVERED = Telling(["the relic that {who} had lost was won back"], "the relic was won back")
TENDED = Telling(
    [
        "{who} found {patient} among the wounded, and closed the worst of it",
        "{who} got to {patient} in time",
        "{patient} stood straighter once {who} had seen to the wounds",
        "{who} dragged {patient} into cover, and stopped the bleeding",
        "{patient} would not have lasted without {who}",
        "{who} patched {patient} up for another round",
    ],
    deed="Tended {patient}",
)
RETIRED = Telling(
    [
        "{who} had borne enough, and withdrew",
        "{who} limped out of the battle",
        "{who} left the fighting to others",
        "{who} chose to live, and slipped away",
        "friends led {who} to the rear",
        "that was enough for {who}",
    ],
    "{who} retired",
)
ROSE = Telling(["{who} rose again, and rejoined the fight"], "{who} rose again")
ARRIVED = Telling(["{who} arrived, and joined {army}"])
LEFT = Telling(["{who} took no further part"])
DEEDS_TIPPED_IT = Telling(
    [
        "{army} had the heroes to thank for that much",
        "without the heroes, that would have gone worse for {army}",
        "{army} had seen what the heroes could do, and tried to match it",
        "the heroes had put heart into {army}, and it told",
        "soldiers who might have wavered thought of the heroes, and stood",
        "{army} owed that to the heroes",
        "word of the heroes had spread through {army}, and it was worth a company",
    ],
    "the heroes' deeds told",
    clauses=[
        "the heroes put some iron into {army}",
        "{army} took courage from the heroes",
        "the ranks followed where the heroes led",
        "a handful of heroes shamed {army} into standing",
    ],
)
SCRIPTED = Telling(["{name}"], "{name}")
SCRIPTED_SCENE = SCRIPTED._replace(mark="")  # one with no effect is no turning point
GAINED_BY_FATE = Telling(
    ["fortune turned toward {army}", "something shifted in favour of {army}"], clauses=["fortune took a hand"]
)

# By the engagement in which it happened.
FELL = {
    "reserves": Telling(
        [
            "not even the rear was safe, and {who} fell there",
            "a stray shot found {who}, far from the fighting",
            "{who} went down among the reserves",
        ],
        "{who} fell",
    ),
    "disengaged": Telling(
        [
            "{who} fell at the edge of the fighting",
            "an arrow found {who}",
            "{who} went down in a scuffle that few even saw",
        ],
        "{who} fell",
    ),
    "engaged": Telling(
        [
            "{who} fell among the soldiers",
            "{who} went down, and the ranks closed over the gap",
            "a spear got through, and {who} dropped",
            "{who} took one wound too many",
        ],
        "{who} fell",
    ),
    "heavily_engaged": Telling(
        ["{who} went down in the thick of it", "at the very front, {who} fell", "{who} vanished under a dozen blades"],
        "{who} fell",
    ),
}
FELL_SOMEHOW = Telling(["{who} went down"], "{who} fell")
WOUNDED = Telling(
    [
        "{who} took a heavy wound",
        "{who} came out of it bleeding",
        "the fighting went hard for {who}",
        "a blow got through, and {who} staggered",
        "{who} paid for it in blood",
        "{who} fought on through a bad cut",
        "{who} would carry that scar for good",
        "something heavy caught {who} across the ribs",
    ]
)
BARELY_STANDING = Telling(
    [
        "{who} could barely stand",
        "{who} stayed upright, but only just",
        "little strength remained to {who}",
        "one more blow would have finished {who}",
        "{who} came within an inch of death",
    ],
    "{who} nearly fell",
)
USUAL_DEEDS = {
    "reserves": "Waited with the reserves",
    "disengaged": "Harried the flank",
    "engaged": "Held the line",
    "heavily_engaged": "Fought at the front",
}

# A title is no part of speech, so a GM's own mission is named only on the chart and the card.
TOOK_UP = Telling(
    [
        "{who} took on the task that nobody wanted",
        "someone had to go, and {who} went",
        "{who} volunteered",
        "it fell to {who}",
        "{who} did not wait to be asked twice",
        "every head turned toward {who}",
        "{who} set off at a run",
        "{who} looked round for someone else, and then went",
        "that was work for {who}",
    ]
)
SAW_THROUGH = Telling(
    [
        "{who} came back with the task done",
        "{who} saw the mission through",
        "against the odds, {who} got it done",
        "the errand was a hard one, but {who} finished it",
    ],
    "{gambit}: done by {who}",
    "Mission done: {gambit}",
    clauses=["{who} saw a desperate mission through"],
    is_triumph=True,
)
LEFT_UNDONE = Telling(
    ["{who} had been sent on a mission, and it was left undone", "the task given to {who} came to nothing"]
)
# The standard gambits that leave a mark have their own words, by id.
TAKEN_UP = {
    "that_was_close": Telling(["a stranger hauled {who} out from under an axe"], deed="Cheated death"),
    "banner": Telling(
        ["the banner of {army} went down, and {who} raised it again"], "{who} raised the banner", "Raised the banner"
    ),
    "sarge": Telling(["a knot of leaderless soldiers fell in behind {who}"], deed="Rallied lost soldiers"),
    "two_graves": Telling(["{who} saw a friend killed, and swore revenge"], deed="Swore revenge"),
    "come_with_me": Telling(["{own_commander} called for a bodyguard, and {who} went"], deed="Guarded the commander"),
    "capture_flag": Telling(["{who} snatched the standard of {other}"], "{who} seized a standard", "Seized a standard"),
    "relic": Telling(["{who} bore the holy relic to the front"], "{who} bore the relic", "Bore the relic"),
}
SEEN_THROUGH = {
    "shade": _triumph(
        ["{who} silenced the archers of {other}", "the arrows stopped, because {who} had found the archers"],
        "{who} silenced the archers",
        "Silenced the archers",
    ),
    "wizard": _triumph(
        [
            "{who} stopped a wizard who had been burning whole ranks",
            "a sorcerer's fire went out, and {who} came back singed",
            "{who} reached the spellcaster on the hill, and the lightning ceased",
        ],
        "{who} stopped the wizard",
        "Stopped the wizard",
    ),
    "hold_position": Telling(["{who} held a patch of ground against all comers"], deed="Held the ground"),
    "break_through": Telling(["{who} drove a wedge clean through {other}"], deed="Broke through the line"),
    "lure": Telling(["{who} drew the foe off in a chase, and lived"], deed="Lured the foe away"),
    "savior": Telling(["{who} got a wounded comrade to the surgeons"], "{who} saved an ally", "Saved an ally"),
    "unlikely_help": Telling(["a wounded foe swore to serve {who}"], deed="Won over a foe"),
    "engineers": _triumph(
        ["thanks to {who}, a new rampart rose"], "{who} got a rampart built", "Guarded the engineers"
    ),
    "sappers": _triumph(
        ["{who} and the sappers brought a wall down"], "{who} brought a wall down", "Brought down a wall"
    ),
    "capture_flag": _triumph(
        ["{who} carried a captured standard home"], "{who} took a standard home", "Captured a standard"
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
