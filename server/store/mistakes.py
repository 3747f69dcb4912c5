"""Says what is wrong with a database's URL. Visitors are shown these words, so they never quote any part of it."""

import re

import sqlalchemy as sa

_SETTING = "WARCOUNCIL_DATABASE"
# What the driver, the server or a pooler says, and what the host should do about it.
_ADVICE = {
    r"authentication failed|no password supplied|role .* does not exist|no such user|user not found": (
        f"It refused the user name or the password in {_SETTING}."
    ),
    r"database .* does not exist|no such database": f"Its server has no database of the name that ends {_SETTING}.",
    r"resolve host|translate host name": f"The host name in {_SETTING} was not found.",
    r"refused|unreachable|timeout expired": f"Nothing answers at the host and port in {_SETTING}.",
    r"invalid connection option|invalid \w+ value": f"PostgreSQL does not know an option after the ? in {_SETTING}.",
    r"(No module named '|import of )psycopg": "The driver is missing. Install War Council's postgresql extra.",
}


class MistypedUrlError(Exception):
    """The text cannot be the URL of a database that War Council can use."""


def checked_url(text: str | sa.URL) -> sa.URL:
    """The URL, parsed. Raises MistypedUrlError for any mistake that shows without trying it."""
    try:
        url = sa.make_url(text.strip() if isinstance(text, str) else text)
    except (sa.exc.ArgumentError, ValueError):
        raise MistypedUrlError(
            f"{_SETTING} is not a URL. It should read postgresql://user:password@host/name, with nothing around it."
        ) from None
    if url.get_backend_name() not in ("sqlite", "postgres", "postgresql"):
        raise MistypedUrlError(f"{_SETTING} must begin with postgresql:// or sqlite:///.")
    if url.get_backend_name() == "sqlite" and url.host:
        raise MistypedUrlError(f"{_SETTING} needs a third slash before the file's path: sqlite:///.")
    if "@" in (url.host or "") + (url.database or "") and url.password:
        raise MistypedUrlError(f"The password in {_SETTING} has an @, which must be written %40.")
    if re.fullmatch(r"[\[<].*password.*[\]>]|\*+", url.password or "", re.IGNORECASE):
        raise MistypedUrlError(f"{_SETTING} still has a placeholder where the password should be.")
    return url


def advice(error: BaseException) -> str:
    """A sentence on what to mend, or "" if the failure does not point to the URL."""
    if isinstance(error, MistypedUrlError):
        return str(error)
    return next((words for sign, words in _ADVICE.items() if re.search(sign, str(error))), "")
