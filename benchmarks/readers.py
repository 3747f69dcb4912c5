import base64
import tempfile
import zlib
from functools import partial
from pathlib import Path

import pytest

import warcouncil as wc
from benchmarks.engine import one_batch
from benchmarks.measuring import Row, against, command, seconds
from tests.table.costly import COSTLY, longest_format_1
from warcouncil.table.saves.format_2 import game_from_data


def _refuse(source):
    with pytest.raises(wc.WarCouncilError):
        wc.load(source)


def _refuse_save(data):
    with pytest.raises(wc.WarCouncilError):
        game_from_data(data)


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
    slowest = max(against(partial(_refuse_save, make()), one_batch, 1)[0] for make in COSTLY.values())
    yield Row(f"The slowest refusal of {len(COSTLY)} costly saves, against a batch", slowest, "×", 8)
    ratio, taken, _ = against(partial(game_from_data, longest_format_1()), one_batch, 3)
    yield Row("Opening 100 turns of 20 heroes in format 1, every die typed", ratio, "×", 8, f"{taken:.1f} s")
