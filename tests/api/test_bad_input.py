"""Every action and preview of every game, fed values of the wrong kind, must refuse or work: never crash."""

from app.rules.registry import GAMES
from app.web.screen import GM_PAGES, PAGES, Screen
from app.web.templating.rendering import macro
from tests.exchange.moving import assert_comes_back
from tests.monkey import ask_everything, press_everything
from tests.support import every_start


@every_start
def test_no_parameters_crash_an_action_or_leave_a_page_that_cannot_be_drawn(party, rules):
    gm, performed = party.gm, set()
    for name, refusal in press_everything(party, rounds=25):
        if refusal is None:
            performed.add(name)
        elif "lacks: “" not in str(refusal):  # which ends with the writer's own words
            assert str(refusal).rstrip("”").endswith((".", "?", "…"))
    assert len(performed) > len(GAMES[rules].actions) / 3
    assert len(set(ask_everything(party, rounds=10))) > len(GAMES[rules].previews) / 2

    for person in (gm, party.ann):
        drawn = [str(macro("log.html", "item")(entry)) for entry in person.log()]
        pages = [page for page in PAGES if person is gm or page not in GM_PAGES]
        for screen in [Screen(page, sheet.id, "") for page in pages for sheet in gm.view.characters[:3]]:
            drawn += screen.regions(screen.context(person.seat, frozenset())).values()
        assert not any("<b>x</b>" in html for html in drawn)
    assert_comes_back(party)
