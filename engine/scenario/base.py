"""The building blocks of every model. A field's title, help and range are written once, here in the model,
and the app's controls, the error messages and the comparisons all read them from it."""

import re
import unicodedata
from hashlib import sha256
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from warcouncil.text import plain

FORMAT = 1
MAX_BYTES = 256 * 1024  # of a scenario's file


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def in_short(scenario: Model, summary: str) -> str:
    """What a scenario shows itself as. Answers are kept by reprs, so it ends in a fingerprint of all that it holds."""
    fingerprint = sha256(scenario.model_dump_json().encode()).hexdigest()[:20]
    return plain(f"<{type(scenario).__name__} {summary}; fingerprint {fingerprint}>")


def fixed_word(value: Any) -> Any:
    """A fixed word in its one spelling, from any case or spacing: "Heavily Engaged" gives heavily_engaged."""
    return re.sub(r"[\s_-]+", "_", value.strip().lower()) if isinstance(value, str) else value


def spoken(word: str) -> str:
    """A fixed word as the rulebook prints it."""
    return word.replace("_", " ").title()


def composed(value: Any) -> Any:
    """Text with each accent in its composed form. Unicode has two that look alike, and such names must match."""
    return unicodedata.normalize("NFC", value) if isinstance(value, str) and len(value) < 1000 else value


def _tag(value: Any) -> Any:
    return " ".join(value.lower().split()) if isinstance(value, str) else value


_Word = TypeVar("_Word")
Word = Annotated[_Word, BeforeValidator(fixed_word)]
_Composed = BeforeValidator(composed)
Name = Annotated[str, StringConstraints(strict=True, strip_whitespace=True, min_length=1, max_length=80), _Composed]
LabelText = Annotated[str, StringConstraints(strict=True, strip_whitespace=True, max_length=80), _Composed]
NotesText = Annotated[str, StringConstraints(strict=True, max_length=4000)]
LineText = Annotated[str, StringConstraints(strict=True, strip_whitespace=True, max_length=400)]  # to read aloud
HERO_BLANK = "{hero}"  # in a line, for whoever it happens to
Tag = Annotated[LabelText, BeforeValidator(_tag)]


def number(title: str, low: int, high: int, default: Any, help: str) -> Any:
    """A whole-number field. A default of `...` makes it required."""
    return Field(default, title=title, description=help, ge=low, le=high, strict=True)


def switch(title: str, default: bool, help: str) -> Any:
    """A field that is true or false."""
    return Field(default, title=title, description=help, strict=True)


def secrecy() -> Any:
    """The `secret` switch of an event, a modifier, a champion, a hero or a gambit."""
    return switch("Secret", False, "Players see no trace of it until it comes into play.")


def described(title: str, default: Any, help: str) -> Any:
    """A field of any type, with the title and help that its control shows."""
    return Field(default, title=title, description=help)


def line(title: str, when: str) -> Any:
    """A line of the GM's own, to be read aloud `when` something happens."""
    return Field("", title=title, description=f"Read aloud {when}, in place of our words.")


def up_to(title: str, most: int, help: str = "") -> Any:
    """A list that is empty by default."""
    return Field((), title=title, description=help, max_length=most)
