import pytest

from tests.browser.harness import CHROMIUM, DESKTOP, PHONE, App, chromium, serving
from tests.skipping import need


@pytest.fixture(scope="session")
def browser():
    need(CHROMIUM, "Chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serving() as server:
        yield server


@pytest.fixture(scope="session")
def warm(browser):
    """Compiling Streamlit's and Plotly's scripts takes seconds, so most tests share one cache of them."""
    return browser.new_context()


@pytest.fixture(scope="session")
def touch(browser):
    return browser.new_context(has_touch=True, is_mobile=True)


@pytest.fixture
def visitor(browser):
    """Makes new browsers, and afterwards checks that none of them asked any other host for anything."""
    apps = []

    def visitor(base, size=DESKTOP, scheme="light", browser=browser):
        apps.append(App(browser, base, size, scheme))
        return apps[-1]

    yield visitor
    for app in apps:
        app.close()
    assert [url for app in apps for url in app.elsewhere] == []


@pytest.fixture
def app(visitor, server, warm):
    return visitor(server.url, browser=warm)


@pytest.fixture
def phone(visitor, server, warm):
    return visitor(server.url, PHONE, browser=warm)


@pytest.fixture
def finger(visitor, server, touch):
    """A phone that takes taps and swipes."""
    return visitor(server.url, PHONE, browser=touch)
