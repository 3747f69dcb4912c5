"""Keeps the output readable where it cannot hold every character, as in a pipe on Windows."""

import codecs
import io
import sys

_SPELL_OUT = "warcouncil.spell_out"
# The signs in our own wording, as a typewriter would have them.
_STAND_INS = {
    "−": "-",
    "–": "-",
    "—": "-",
    "→": "->",
    "←": "<-",
    "±": "+/-",
    "×": "x",
    "≥": ">=",
    "≤": "<=",
    "≈": "~",
    "½": " 1/2",
    "…": "...",
    "·": "-",
    "’": "'",
    "“": '"',
    "”": '"',
}


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """What to write for characters that the encoding lacks: a stand-in, or else the character's number."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return lacking.translate(str.maketrans(_STAND_INS)).encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error(_SPELL_OUT, _spell_out)


def spell_out_what_streams_lack() -> None:
    """From here on, standard output and standard error take any text."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_SPELL_OUT)


def as_written(text: str) -> str:
    """The text as standard output will write it, so that a table can measure its columns."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, _SPELL_OUT).decode(encoding)
