"""What may be left out on a developer's machine. CI leaves out nothing."""

import os

import pytest

_IN_CI = bool(os.environ.get("CI"))

only_in_ci = pytest.mark.skipif(not _IN_CI, reason="it is slow, so it runs only with CI=true")


def need(program, name):
    if not program:
        (pytest.fail if _IN_CI else pytest.skip)(f"{name} is not installed")
