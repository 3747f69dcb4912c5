"""Runs the whole app without a browser."""

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from warcouncil.files.links.addresses import to_token
from warcouncil.server.workers.pool import pool


def _script():
    from warcouncil.pages.shell import main

    main()


class Tab:
    """One visitor's tab, drawn once. `settle` draws it again until it has all its sampled figures."""

    def __init__(self, path, scenario=None, **query):
        self.app = AppTest.from_function(_script, default_timeout=120)
        self.app._page_hash = calc_hash(path or "start")
        self.app.query_params.update(({"s": to_token(scenario)} if scenario else {}) | query)
        self.draw()

    def draw(self):
        self.app.run()
        assert not self.app.exception, self.app.exception
        return self

    @property
    def session(self):
        return self.app.session_state["session"]

    def settle(self):
        while self.session.waiting.drawing.awaited:
            jobs = [asked.job for asked in self.session.waiting.drawing.awaited]
            while jobs := [job for job in jobs if not job.is_over]:
                jobs = pool().wait_for(self.session.waiting.visitor, jobs, 0.2)
            self.draw()
        return self

    @property
    def html(self):
        return "".join(each.proto.body for each in self.app.get("html") if "<style>" not in each.proto.body)

    @property
    def buttons(self):
        return [button.label for button in self.app.button]

    def press(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.draw()

    def slide(self, label, value):
        next(slider for slider in self.app.slider if slider.label == label).set_value(value)
        return self.draw()
