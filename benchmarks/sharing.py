"""Ten shared tables, each with a GM, four phones and a big screen, and each making a step every 5 s."""

import json
import os
import random
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import psutil

import warcouncil as wc
from benchmarks.engine import one_batch
from benchmarks.measuring import Row, in_batches, megabytes_of, memory_rows, usual_seconds
from benchmarks.tab import Tab
from tests.browser.harness import serving
from tests.server.devices import Device
from warcouncil.files.links.addresses import to_token

SECONDS = float(os.environ.get("SHARING_MINUTES", 10)) * 60
TABLES, STEP, IDLE = 10, 5, 15
BREATH = 0.03  # between two requests, as in live.js and watch_table.js
SCENARIO = wc.load(os.environ.get("SHARING_SCENARIO", "the-crossing"))


class Screen:
    """A phone or the big screen. `shown` has the time at which it first showed each revision."""

    def __init__(self, link):
        self.device, self.watcher = Device(link), Device(link)  # a browser has a connection for each
        self.watcher.headers = self.device.headers
        self.lock, self.shown, self.errors = threading.Lock(), {}, 0

    def look(self):
        status = self.watcher.poll(wait=True)
        with self.lock:
            if self.watcher.shown["revision"] >= (self.device.shown["revision"] or 0):
                self.device.shown = self.watcher.shown
            self._note(status)

    def send(self, wish):
        self._note(self.device.send(**wish))

    def _note(self, status):
        self.errors += status not in (200, 204)
        self.shown.setdefault(self.device.shown["revision"], time.monotonic())

    def watch(self, stop):
        while not stop.wait(BREATH):
            self.look()


class GmScreen(Screen):
    """The Table page itself, which is drawn again whenever the revision has risen, and then waits for its stakes."""

    def __init__(self, server):
        self.tab = tab = Tab(server, "table", s=to_token(SCENARIO))
        tab.store_nothing()
        tab.press("Begin the battle")
        tab.press("Invite the table")
        self.join, self.watch_link = (f"{server.url}/{code.rpartition('/')[2]}" for code in tab.codes[-2:])
        tab.press("Back to the battle")
        super().__init__(self.watch_link)

    @property
    def revision(self):
        return self.tab.script_data("watch_table")["revision"]

    def look(self):
        query = f"{self.watch_link.partition('?')[2]}&seen={self.revision}&wait"
        status, answer = self.watcher.request("GET", f"/join/revision?{query}")
        with self.lock:
            if json.loads(answer)["revision"] > self.revision:
                self.tab.trigger("watch_table", "changed", time.time())
            self._note(status)
            self.tab.figures(STEP / 2)

    def _note(self, status):
        self.errors += status != 200
        self.shown.setdefault(self.revision, time.monotonic())


class Table:
    def __init__(self, server, place):
        self.gm, self.dice, self.changes = GmScreen(server), random.Random(place), []
        self.phones = [Screen(self.gm.join) for _ in SCENARIO.heroes]
        self.screens = [self.gm, *self.phones, Screen(self.gm.watch_link)]
        for phone, hero in zip(self.phones, SCENARIO.heroes, strict=True):
            phone.send({"sit": hero.name})

    def play(self, stop):
        stop.wait(self.dice.uniform(0, STEP))
        while not stop.is_set():
            began = time.monotonic()
            self._step()
            stop.wait(began + STEP - time.monotonic())

    def _step(self):
        """The players answer whatever is theirs to answer, and give two orders a turn on average."""
        choices = [(phone, wish) for phone in self.phones for wish in _choices(phone.device)]
        if not choices or ("Roll the armies" in self.gm.tab.widgets and self.dice.random() < 1 / 3):
            self._gms_step()
            return
        phone, wish = self.dice.choice(choices)
        with phone.lock:
            began = time.monotonic()
            phone.send(wish)
            self.changes.append((phone, began, phone.device.shown["revision"]))

    def _gms_step(self):
        gm, tab = self.gm, self.gm.tab
        with gm.lock:
            if "On to the next battle" in tab.widgets:
                tab.choose("First", "A long rest")
                tab.press("On to the next battle")
            usual = ("Begin the battle", "Roll the armies", "Everyone, in order", "Play this turn for me")
            began = time.monotonic()
            tab.press(next(label for label in usual if label in tab.widgets))
            self.changes.append((gm, began, gm.revision))

    def delays(self):
        """For each change, the seconds from its sender's press until the last of the other screens showed it."""
        for sender, began, revision in self.changes:
            others = [screen.shown for screen in self.screens if screen is not sender]
            yield max(min(at for shown, at in times.items() if shown >= revision) for times in others) - began


def _choices(device):
    """The engagements and answers on a phone that are not already chosen."""
    return [wish for wish in device.wishes if wish.get("move", {}).get("do") in ("engage", "gambit", "heal", "fight")]


def measure():
    with tempfile.TemporaryDirectory() as folder:
        settings = {"WARCOUNCIL_DATABASE": f"sqlite:///{folder}/tables.sqlite3", "WARCOUNCIL_SHARING": "on"}
        with serving(env=os.environ | settings) as server, ThreadPoolExecutor(7 * TABLES) as pool:
            yield from _measure(server, pool)


def _measure(server, pool):
    process, memory, before = psutil.Process(server.pid), [], usual_seconds(one_batch)
    tables = [Table(server, place) for place in range(TABLES)]
    screens = [screen for table in tables for screen in table.screens]
    stop_playing, stop_watching = threading.Event(), threading.Event()
    try:
        watching = [pool.submit(screen.watch, stop_watching) for screen in screens]
        time.sleep(STEP)  # for every screen's first drawing
        playing = [pool.submit(table.play, stop_playing) for table in tables]
        process.cpu_percent()
        until = time.monotonic() + SECONDS
        while time.monotonic() < until:
            memory.append(megabytes_of(server))
            time.sleep(1)
        busy = process.cpu_percent() / 100
        stop_playing.set()
        for each in playing:
            each.result()
        time.sleep(STEP)  # for the last changes to arrive
        idle = process.cpu_percent(IDLE) / 100
    finally:
        stop_playing.set()
        stop_watching.set()
    for each in watching:
        each.result()

    delays = [delay for table in tables for delay in table.delays()]
    errors = sum(screen.errors for screen in screens) + sum(table.gm.tab.errors for table in tables)
    errors += server.output().count("Traceback")
    yield Row(f"Errors in {len(delays):,} changes", errors, "", 0, f"the server took {busy:.2f} of a core")
    slow, aside = quantiles(delays, n=20)[-1], f"; the median {median(delays) * 1e3:.0f} ms"
    batch = (before + usual_seconds(one_batch)) / 2
    yield in_batches("The 95th percentile until every screen has it, in batches", slow, batch, 1.5, aside)
    yield from memory_rows(memory, SECONDS)
    yield Row(f"Cores that {len(screens)} idle screens take", idle, "", 0.2)
