"""A link to the players' screen is never the one from before the last edit."""

from contextlib import closing

import warcouncil as wc
from tests.browser.slow_link import SlowLink
from tests.samples import battle


def test_the_players_screen_opens_without_an_event_that_was_just_marked_secret(visitor, server):
    with closing(SlowLink(server.port)) as link:
        app = visitor(link.url).open("plot", battle(events=[{"name": "Treachery"}, {"name": "Dawn"}]))
        for edit, left in (("Secret", ["Dawn"]), ("Remove", [])):
            card = app.key("card-event-0" if left else "card-event-1")
            with app.page.context.expect_page() as opened, link.stalled():
                (card.get_by_text(edit, exact=True) if left else app.button(edit, card)).click()
                app.page.get_by_role("link", name="See the players' screen").click()
            opened.value.wait_for_url("**/risk?*", wait_until="commit")
            assert [event.name for event in wc.load(opened.value.url).events] == left
            opened.value.close()
