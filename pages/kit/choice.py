"""State that outlasts a reload, because the address and My battles hold it. It goes with its battle."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from warcouncil.files.links.tokens import pack
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State

T = TypeVar("T")
Fallback = TypeVar("Fallback")


@dataclass(frozen=True)
class Choice(State[T]):
    """A `State` that a person would miss. Declare it with `choice`, and set it only from a widget or a button."""

    kind: TypeAdapter[Any] = field(kw_only=True)

    def get_or(self, fallback: Fallback) -> T | Fallback:
        try:
            value: T = self.kind.validate_python(session().address.chosen[self.name])
        except (KeyError, ValidationError):
            return fallback
        return value

    def set(self, value: T) -> None:
        chosen = {name: each for name, each in session().address.chosen.items() if name != self.name}
        if value != self.default:
            chosen[self.name] = self.kind.dump_python(value, mode="json", exclude_defaults=True)
        session().update(choices=pack(chosen) if chosen else "")

    def setdefault(self, value: T) -> T:
        return self.get_or(value)

    def shows(self, value: T) -> None:
        """Drawing never changes the address."""

    def clear(self) -> None:
        self.set(self.default)


def choice(name: str, kind: Any, default: T) -> Choice[T]:
    """Declares one. Links hold its `name`, so that must not change. A value that is no `kind` counts as not set."""
    return Choice(default, name=name, kind=TypeAdapter(kind))
