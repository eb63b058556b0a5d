"""A seeded random walk through each game, as a GM and two players.

For a long one: WALK_SEEDS=1-20 WALK_STRETCHES=15 scripts/test tests/browser/walk
"""

import os
from random import Random

import pytest

from app.play.campaigns.demos import demos
from app.play.campaigns.starter import choices
from app.rules.registry import GAMES
from tests.browser.people import DESKTOP, PHONE
from tests.browser.walk.mirror import Mirror
from tests.browser.walk.walker import EYES, Walker

FIRST_SEED, _, LAST_SEED = os.environ.get("WALK_SEEDS", "1").partition("-")
SEEDS = range(int(FIRST_SEED), int(LAST_SEED or FIRST_SEED) + 1)
STRETCHES = int(os.environ.get("WALK_STRETCHES", "2"))
IS_LONG = "WALK_SEEDS" in os.environ  # and then it takes in the presets too
STEPS_IN_A_STRETCH = 12
SEATS = {"The GM": DESKTOP, "Priya": PHONE, "Jo": PHONE}


def sit_down(browsers, demo, seat):
    """Two browsers with that seat's cookies: one to use, and one to compare it with."""
    if seat != "The GM":
        demo.change_seat(seat)
    cookies = {"cookies": demo.page.context.cookies()}
    pages = [
        browsers.open("about:blank", SEATS[seat], hasty=hasty, storage_state=cookies).page for hasty in (True, False)
    ]
    for page in pages:
        page.add_init_script(path=EYES)
    pages[0].goto(demo.page.url)
    return pages


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", [choices()[key].name for key in demos() if key in GAMES or IS_LONG])
def test_a_used_page_equals_a_fresh_one(browsers, server, game, seed):
    chance, diary, mirrors = Random(f"{game} {seed}"), [], []
    server.load(**{f"d{sides}": chance.choices(range(1, sides + 1), k=500) for sides in (2, 4, 6, 8, 10, 12, 20, 100)})
    demo = browsers.demo(game)
    for seat in SEATS:
        used, fresh = sit_down(browsers, demo, seat)
        mirrors.append(Mirror(Walker(seat, used, chance, diary), fresh))
    demo.page.close()
    try:
        for _ in range(STRETCHES):
            for mirror in chance.choices(mirrors, weights=(3, 2, 2), k=STEPS_IN_A_STRETCH):
                mirror.walker.step()
            for mirror in mirrors:
                mirror.check()
            assert browsers.problems == []
    finally:
        print("\n".join(diary[-80:]))  # pytest shows it if the walk fails
