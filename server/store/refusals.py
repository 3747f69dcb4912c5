"""The ways in which a shared table can say no. Each message is fit to show."""

from warcouncil.errors import WarCouncilError


class GoneError(WarCouncilError):
    """No table has this code or key."""


class UnavailableError(WarCouncilError):
    """The database cannot be used just now, or the host has turned sharing off."""


class StaleError(WarCouncilError):
    """The table has changed since the sender saw it, in a way that bears on what they sent."""


class NotAllowedError(WarCouncilError):
    """The sender holds no seat that may do this."""


class LimitError(WarCouncilError):
    """A stated limit has been reached."""


class TooBigError(LimitError):
    """The battle is too big to share, and waiting will not help."""
