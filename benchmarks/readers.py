import base64
import tempfile
import zlib
from functools import partial
from pathlib import Path

import pytest

import warcouncil as wc
from benchmarks.measuring import Row, command, seconds


def _refuse(source):
    with pytest.raises(wc.WarCouncilError):
        wc.load(source)


def measure():
    bomb = base64.urlsafe_b64encode(zlib.compress(bytes(90_000_000), 9)).decode().rstrip("=")
    with tempfile.TemporaryDirectory() as folder:
        files = {"A million bytes of TOML": b"#" * 1_000_000, "Lists nested 200,000 deep": b"a = " + b"[" * 200_000}
        files["A key 100,000 deep"] = b"x = {" + b"a." * 100_000 + b"a = 1}"
        sources = {"A link that inflates to 90 MB": f"http://localhost/?s=1.{bomb}"}
        for place, (what, content) in enumerate(files.items()):
            (sources.setdefault(what, Path(folder) / f"{place}.toml")).write_bytes(content)
        slowest = max(seconds(partial(_refuse, source)) for source in sources.values())
        peak = max(command("odds", source, code=2)[1] for source in sources.values())
    yield Row(f"The slowest refusal of {len(sources)} huge or deep inputs", slowest, "s", 1)
    yield Row("The command's peak memory in refusing them", peak, "MB", 200)
