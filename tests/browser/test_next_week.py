"""Back to the table from a new address, and through a tunnel."""

import re

from playwright.sync_api import expect

from tests.browser.buffering import buffering_proxy
from tests.browser.people import PHONE, Browsers
from tests.forked import ForkedServer


def test_a_player_pastes_the_invite_and_the_gm_lets_her_back_in(browsers, server):
    gm = browsers.gm()
    browsers.player("Ann").do("character.ready", name="Big Tom Adeyemi")
    ann = browsers.open(server.url, PHONE)
    ann.fill(
        "Have an invite, or the link to your seat?", browsers.invite.replace(server.url, "http://192.168.1.7:8000")
    )
    ann.look("home-paste")
    ann.tap("Open")
    for answer in ("No", "Yes, let them in"):
        ann.page.get_by_text("I already have a seat").click()
        ann.look("join-returning")
        ann.tap("Ann")
        gm.sees(".claim b", ann.page.locator("#code").inner_text())
        ann.look("claim-code")
        gm.look("claim-gm")
        gm.tap(answer)
        if answer == "No":
            ann.page.get_by_role("link", name="Back to the invite").click()
    ann.sees("#status", "Big Tom")
    expect(gm.page.locator(".claim")).to_have_count(0)


def test_a_co_gm_is_let_back_in_from_any_page_even_after_the_invite_is_replaced(browsers):
    gm = browsers.gm(device=PHONE)
    browsers.player("Ann").page.close()
    table = gm.page.url
    gm.page.goto(f"{table}seats")
    gm.tap("Manage Ann")
    gm.tap("Make them a co-GM")
    ann = browsers.open(browsers.invite, PHONE)
    for page, answer in (("log", "No"), ("seats", "Yes, let them in as a GM")):
        gm.page.goto(table + page)
        gm.is_live()
        ann.page.get_by_text("I already have a seat").click()
        ann.look("join-co-gm")
        ann.tap("Ann", exact=False)
        gm.sees(".claim b", ann.page.locator("#code").inner_text())
        gm.look(f"claim-on-{page}")
        if page == "seats":
            gm.tap("Replace it with a new one")
            ann.page.reload()
        gm.tap(answer)
        expect(gm.page.locator(".claim")).to_have_count(0)
        if answer == "No":
            ann.page.get_by_role("link", name="Back to the invite").click()
    expect(ann.page.locator("body.gm[data-live]")).to_have_count(1)


def test_the_host_opens_a_campaign_from_the_terminal_and_nobody_else_can(chromium, tmp_path):
    server = ForkedServer(tmp_path)
    server.environment |= {"TABLESIDE_HOST_PAGE": "on", "TABLESIDE_PUBLIC_URL": "https://tables.example.org"}
    with server:
        browsers = Browsers(chromium, server)
        link, path = re.search(r"http://127.0.0.1:\d+(/host/\S+)", server.greeting).group(0, 1)
        last_week = browsers.open(link)
        last_week.page.get_by_role("link", name="Start a campaign").click()
        last_week.fill("Campaign name", "The Drowned Bell")
        last_week.tap("Start as the GM")
        last_week.is_live()
        last_week.page.goto(server.url)

        visitor = browsers.open(f"{server.url}/#start", PHONE)
        visitor.fill("Campaign name", "Mine")
        visitor.fill("The host’s key", "guess", within="#start")
        visitor.tap("Start as the GM")
        visitor.sees("#start .refusal", "needs its host’s key")
        visitor.look("home-key")

        host = browsers.open(link)
        assert host.page.request.get(server.url + path).status == host.page.request.get(link[:-1]).status == 404
        host.look("host")
        host.tap("The Drowned Bell", exact=False)
        expect(host.page.locator("body.gm[data-live]")).to_have_count(1)
        host.page.goto(link)
        host.page.get_by_role("link", name="The Drowned Bell").click()
        host.is_live()
        browsers.close()
    assert browsers.problems == []


def test_behind_a_proxy_that_holds_the_stream_back_everything_comes_once_and_in_order(browsers, server):
    gm = browsers.gm()
    with buffering_proxy(server.port) as tunnel:
        browsers.invite = browsers.invite.replace(server.url, tunnel)
        ann = browsers.player("Ann")
        ann.tap("Big Tom", exact=False)
        ann.sees("#status", "9/9 HP")
        ann.is_live()
        ann.page.route(re.compile("poll=[0-9a-f]"), lambda route: (route.fetch(), route.abort()), times=1)
        for n in range(12):
            gm.do("roll", expression=str(n))
        expect(ann.page.locator("#entries .headline", has_text="rolls")).to_have_text(
            [f"The GM rolls {n}" for n in range(12)]
        )
        ann.tap("Lose 1 HP")
        ann.sees("#status", "8/9 HP")
        gm.sees("#party .presence.here", "Ann")
        ann.page.close()


def test_a_home_screen_app_stays_on_its_page_through_a_download(browsers):
    gm = browsers.gm(device=PHONE)
    gm.page.add_init_script("navigator.standalone = true")
    gm.go("Import and export")
    gm.page.get_by_role("link", name="Download the campaign").click()
    gm.sees("#refusal a", "Save the-drowned-bell")
    gm.look("standalone-download")
    assert gm.page.locator("#refusal a").get_attribute("href").startswith("blob:")


def test_a_player_who_types_her_old_name_is_asked_whether_the_seat_is_hers(browsers):
    gm = browsers.gm()
    browsers.player("Ann").do("character.ready", name="Big Tom Adeyemi")
    ann, namesake = browsers.open(browsers.invite, PHONE), browsers.open(browsers.invite, PHONE)
    for person in (ann, namesake):
        person.fill("Your name", "ann ")
        person.tap("Take a seat")
        person.sees("h1", "Ann has a seat already")
    ann.look("join-namesake")
    ann.tap("That is me")
    gm.tap("Yes, let them in")
    ann.sees("#status", "Big Tom Adeyemi")

    namesake.tap("I am someone else")
    namesake.is_live()
    namesake.pause()
    namesake.press("Big Tom Adeyemi", exact=False)
    namesake.sees("#refusal", "This makes a second one")
