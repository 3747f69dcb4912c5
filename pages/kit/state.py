"""What a tab remembers between runs and may lose at a reload: which panel is open, or what is typed in a form.

Anything that a person would miss belongs in the `Address` instead, as a field or as a `Choice`.
"""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Generic, Self, TypeVar

from warcouncil.pages.kit.session import Lifetime, session

T = TypeVar("T")
Fallback = TypeVar("Fallback")
_NO_DEFAULT: Any = object()
_numbers = count(1)


@dataclass(frozen=True)
class State(Generic[T]):
    """One piece of state, declared once at the top of the file that owns it: `_OPEN = State(False, "battle")`.

    The declaration is shared by all tabs, and each has its own value. So a default must not be a list or a dict.
    """

    default: T = _NO_DEFAULT  # without one, it must be set before it is read
    lasts: Lifetime = "tab"
    name: str = field(default_factory=lambda: f"state {next(_numbers)}")  # also that of the widget that shows it

    def of(self, *whose: object) -> Self:
        """A separate piece of the same kind for each hero, side or whatever else is given."""
        return replace(self, name=f"{self.name} {whose!r}")

    def get(self) -> T:
        """The value, or the default if none has been set."""
        value = self.get_or(self.default)
        if value is _NO_DEFAULT:
            raise LookupError("This state has no default, and was read before it was set.")
        return value

    def get_or(self, fallback: Fallback) -> T | Fallback:
        """The value, or `fallback` if none has been set."""
        value: T | Fallback = self._values().get(self.name, fallback)
        return value

    def set(self, value: T) -> None:
        self._values()[self.name] = value

    def setdefault(self, value: T) -> T:
        """Sets it unless it is set already, and returns what it holds."""
        held: T = self._values().setdefault(self.name, value)
        return held

    def shows(self, value: T) -> None:
        """Notes what its widget is being drawn with, for a button's action to read."""
        self.set(value)

    def clear(self) -> None:
        self._values().pop(self.name, None)

    def _values(self) -> dict[str, Any]:
        return session().states[self.lasts]
