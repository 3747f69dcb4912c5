"""Codes, which find a table and are passed around, and keys, which prove who someone is and are never stored."""

import hashlib
import re
import secrets

_SYMBOLS = "0123456789abcdefghjkmnpqrstvwxyz"  # 5 bits each; without i, l, o and u, which are misread
_CODE_LENGTH = 13
_LOOK_ALIKES = str.maketrans("ilo", "110")


def new_code() -> str:
    return "".join(secrets.choice(_SYMBOLS) for _ in range(_CODE_LENGTH))


def code_in(text: str) -> str:
    """The code that was meant, alone or in a link, whatever its case and whatever a chat or a typist has added."""
    text = text.rpartition("?r=")[2]
    return re.sub(f"[^{_SYMBOLS}]", "", text[:100].lower().translate(_LOOK_ALIKES))[:_CODE_LENGTH]


def in_groups(code: str) -> str:
    """The code with spaces in it, to be read out or typed."""
    return "\N{NO-BREAK SPACE}".join([code[:4], code[4:8], code[8:]])


def new_key() -> str:
    return secrets.token_hex(24)


def is_key(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{48}", text) is not None


def hashed(key: str) -> str:
    """The key's hash, which is stored in its place. A key is far too random to guess, so a quick hash is enough."""
    return hashlib.sha256(key.encode()).hexdigest()
