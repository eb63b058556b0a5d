"""A seeded random walk from each start that the home page offers, as a GM and two players.

For a long one: WALK_SEEDS=1-20 WALK_STRETCHES=15 scripts/test tests/browser/walk
"""

import os
from random import Random

import pytest

from app.play.campaigns.demos import demos
from app.play.campaigns.starter import OFFERED_FIRST, choices
from tests.browser.people import DESKTOP, PHONE
from tests.browser.walk.mirror import Mirror
from tests.browser.walk.walker import EYES, Walker
from tests.support import STARTS

FIRST_SEED, _, LAST_SEED = os.environ.get("WALK_SEEDS", "1").partition("-")
SEEDS = range(int(FIRST_SEED), int(LAST_SEED or FIRST_SEED) + 1)
STRETCHES = int(os.environ.get("WALK_STRETCHES", "2"))
STEPS_IN_A_STRETCH = 12
SEATS = {"The GM": DESKTOP, "Priya": PHONE, "Jo": PHONE}


def seated_at(browsers, start):
    """Each seat's name, with a page that holds its cookies, at a table in the middle of a fight."""
    if start in demos():
        demo = browsers.demo(choices()[start].name)
        if start == OFFERED_FIRST:  # its demo stops just short of one
            demo.tap("Start a fight")
            if demo.menu.count():
                demo.menu.locator("button.primary").click()
            demo.sees("#fight", "End fight")
        for seat in SEATS:
            if seat != "The GM":
                demo.change_seat(seat)
            yield seat, demo.page
        demo.page.close()
        return
    gm = browsers.from_a_preset(STARTS[start][1])
    people = [gm, *(browsers.player(seat) for seat in list(SEATS)[1:])]
    figures = [player.do("character.random")["created"][0] for player in people[1:]]
    figures += gm.do("foe.create", sheet={"name": "Hag", "hp": 20})["created"]
    gm.do("fight.start", combatants=figures)
    for seat, person in zip(SEATS, people, strict=True):
        yield seat, person.page
        person.page.close()


def sit_down(browsers, seat, its_page):
    """Two browsers with that seat's cookies: one to use, and one to compare it with."""
    cookies = its_page.context.cookies()
    pages = [browsers.new(SEATS[seat], hasty=hasty, cookies=cookies).page for hasty in (True, False)]
    for page in pages:
        page.add_init_script(path=EYES)
    pages[0].goto(its_page.url)
    return pages


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", STARTS)
def test_a_used_page_equals_a_fresh_one(browsers, server, start, seed):
    chance, diary, mirrors = Random(f"{start} {seed}"), [], []
    server.load(**{f"d{sides}": chance.choices(range(1, sides + 1), k=500) for sides in (2, 4, 6, 8, 10, 12, 20, 100)})
    for seat, its_page in seated_at(browsers, start):
        used, fresh = sit_down(browsers, seat, its_page)
        mirrors.append(Mirror(Walker(seat, used, chance, diary), fresh))
    try:
        for _ in range(STRETCHES):
            for mirror in chance.choices(mirrors, weights=(3, 2, 2), k=STEPS_IN_A_STRETCH):
                mirror.walker.step()
            for mirror in mirrors:
                mirror.check()
            assert browsers.problems == []
    finally:
        print("\n".join(diary[-80:]))  # pytest shows it if the walk fails
