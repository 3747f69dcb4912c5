"""The colours of everything shown: pages, charts, notebooks and printed reports."""

from typing import Literal, NamedTuple


class Colour(NamedTuple):
    """One colour, as it is on a light page and on a dark one."""

    light: str
    dark: str


# The colours that words may take. Each reads at 4.5 to 1 or better on both `paper` and `card`.
Tone = Literal["ink", "quiet", "allies", "enemy", "hale", "gold", "danger"]
SIDE_TONES: tuple[Tone, Tone] = ("allies", "enemy")

HERO_COLOURS = (
    Colour("#0b7269", "#4fcdbf"),
    Colour("#6f4bb8", "#b9a0f2"),
    Colour("#a8327f", "#f08fcb"),
    Colour("#626c0e", "#bcc95a"),
    Colour("#85552b", "#d9ab7e"),
    Colour("#3d4a8f", "#9fb0ff"),
    Colour("#b23a55", "#ff9aa8"),
    Colour("#46606e", "#a5c3d1"),
)

COLOURS = {
    "paper": Colour("#faf6ec", "#14171c"),
    "card": Colour("#fffdf8", "#1d222a"),
    "well": Colour("#f0ede4", "#232932"),  # behind what is typed
    "line": Colour("#e0d8c4", "#333a45"),
    "ink": Colour("#23201a", "#eee9dd"),
    "quiet": Colour("#6c6557", "#a8a294"),
    "allies": Colour("#1f6aa8", "#6db3ec"),
    "enemy": Colour("#b8480c", "#f28c4b"),
    "hale": Colour("#2c7a57", "#62c79a"),
    "gold": Colour("#8a6608", "#e5bf4f"),
    "danger": Colour("#a3262c", "#f27878"),
    **{f"hero-{place}": colour for place, colour in enumerate(HERO_COLOURS)},
}


def css_variables() -> str:
    """CSS that defines each colour as `--wc-NAME`, following the page's light or dark scheme.

    A browser without `light-dark()` follows the device's scheme instead.
    """

    def root(value: str) -> str:
        variables = (f"--wc-{name}: {value.format(*colour)};" for name, colour in COLOURS.items())
        return f":root {{{''.join(variables)}}}"

    return (
        f"{root('{0}')}\n@media (prefers-color-scheme: dark) {{{root('{1}')}}}\n"
        f"@supports (color: light-dark(red, red)) {{{root('light-dark({0}, {1})')}}}\n"
    )
