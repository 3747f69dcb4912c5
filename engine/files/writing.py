"""Writes users' files so that a failure never leaves half of one."""

import errno
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from warcouncil.errors import WarCouncilError
from warcouncil.text import plain, quoted


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    """Turns the system's refusal to write `path` into a message for the user."""
    try:
        yield
    except FileNotFoundError:
        raise WarCouncilError(f'Cannot write "{plain(str(path))}": its folder does not exist.') from None
    except OSError as error:
        raise WarCouncilError(f'Cannot write "{plain(str(path))}": {error.strerror}.') from None


def is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device, which is written to and cannot be replaced."""
    return path.is_fifo() or path.is_char_device() or path.as_posix().startswith(("/dev/std", "/dev/fd/"))


def check_writable(path: Path) -> None:
    """Raises a WarCouncilError if `write_whole` could not write here. It changes nothing."""
    with _explaining(path):
        if "\0" in str(path):
            raise OSError(errno.EINVAL, "a file's name cannot hold that character")
        if is_stream(path):
            return
        if path.is_dir():
            raise OSError(errno.EISDIR, "it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")
        tempfile.TemporaryFile(dir=os.path.dirname(os.path.realpath(path))).close()


def check_is_no_scenario(path: Path, what: str) -> None:
    """Raises a WarCouncilError if writing `what` here, such as a handout, would replace a scenario's file."""
    if path.suffix.lower() == ".toml" and path.exists():
        raise WarCouncilError(f"{quoted(path.name)} looks like a scenario, so no {what} is written over it.")


def write_whole(path: Path, pieces: Iterable[bytes]) -> None:
    """Writes the pieces beside `path`, and puts them in its place only once all are on the disk."""
    check_writable(path)
    with _explaining(path):
        if is_stream(path):
            with path.open("wb") as stream:
                stream.writelines(pieces)
            return
        target = Path(os.path.realpath(path))  # a symbolic link stays one
        draft = target.with_name(f".warcouncil-{secrets.token_hex(4)}.part")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
