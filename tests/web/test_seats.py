import re

import pytest
from fastapi.testclient import TestClient

from app.rules.registry import GAMES
from app.web.assets import theme_script

PAGES = ["", "new", "rules", "seat", "prep", "settings", "seats"]


@pytest.fixture
def browser(app):
    return lambda: TestClient(app, headers={"Origin": "http://testserver"})


def start(browser, name="Bell", rules="luck"):
    """The table's address and its invite link."""
    page = browser.post("/", data={"name": name, "rules": rules})
    return page.url.path, re.search(r"/join/\w+", page.text)[0]


def seats(campaigns, table):
    return [seat.name for seat in campaigns.current(table.split("/")[2]).seats.values()]


def test_opening_an_invite_changes_nothing_and_opening_it_again_returns_you_to_your_seat(browser, campaigns):
    table, invite = start(browser())
    ann = browser()
    assert "set-cookie" not in ann.get(invite).headers
    assert seats(campaigns, table) == ["The GM"]
    ann.post(invite, data={"name": "Ann"})
    assert ann.get(invite).url.path == ann.post(invite, data={"name": "Ann again"}).url.path == table
    assert seats(campaigns, table) == ["The GM", "Ann"]


def test_a_seat_link_moves_a_seat_to_another_device_only_when_confirmed(browser):
    laptop, phone = browser(), browser()
    table, _ = start(laptop)
    link = re.search(r"/seat/[\w-]+", laptop.get(f"{table}seat").text)[0]
    assert "The GM" in phone.get(link).text
    assert phone.get(table).status_code == 401
    phone.post(link)
    assert phone.get(f"{table}prep").status_code == laptop.get(f"{table}prep").status_code == 200


def test_the_home_page_lists_this_browsers_seats(browser):
    mine, theirs = browser(), browser()
    start(mine, "First")
    mine.post(start(theirs, "Second")[1], data={"name": "Ann"})
    start(theirs, "Third")
    assert re.findall("First|Second|Third|as Ann", mine.get("/").text) == ["First", "Second", "as Ann"]


@pytest.mark.parametrize(
    "route",
    [
        *(f"GET {page}" for page in (*PAGES, "stream", "log?before=x", "invite.svg", "seat.svg")),
        "POST do/roll",
        "POST preview/build",
    ],
)
def test_every_page_fragment_and_stream_checks_the_seat(browser, route):
    table, _ = start(browser())
    other_gm, (method, path) = browser(), route.split(" ")
    other_table, _ = start(other_gm)
    assert browser().request(method, table + path).status_code == 401
    assert other_gm.request(method, table + path).status_code == 401
    other_gm.cookies.set(f"seat-{table.split('/')[2]}", other_gm.cookies[f"seat-{other_table.split('/')[2]}"])
    assert other_gm.request(method, table + path).status_code == 404


@pytest.mark.parametrize("path", ["prep", "settings", "seats", "invite.svg", "stream?page=prep"])
def test_the_gms_pages_are_the_gms(browser, path):
    table, invite = start(browser())
    ann = browser()
    assert invite not in ann.post(invite, data={"name": "Ann"}).text
    assert ann.get(table + path).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://testserver:81"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {},
    ],
)
def test_a_form_from_another_site_is_ignored(browser, headers):
    gm = browser()
    table, _ = start(gm)
    assert gm.post(f"{table}do/roll", data={"expression": "d6"}).status_code == 204
    del gm.headers["Origin"]
    assert gm.post(f"{table}do/roll", data={"expression": "d6"}, headers=headers).status_code == 403


def test_the_seat_cookie_is_hidden_from_scripts_and_works_over_plain_http(browser):
    cookie = browser().post("/", data={"name": "Bell", "rules": "luck"}).headers["set-cookie"]
    assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, "Secure" in cookie) == (True, True, False)


@pytest.mark.parametrize("rules", GAMES)
def test_every_page_runs_under_a_strict_policy_and_keeps_names_as_text(browser, rules):
    gm = browser()
    table, _ = start(gm, "<script>x</script>", rules)
    for reply in [gm.get("/"), *(gm.get(table + page) for page in PAGES)]:
        assert reply.status_code == 200
        assert re.match(
            "default-src 'none'; script-src 'self' 'sha256-[^']+'; style-src 'self';",
            reply.headers["content-security-policy"],
        )
        assert not re.search(r"<script>|<style| style=| on[a-z]+=", reply.text.replace(f"<script>{theme_script()}", ""))


def test_a_bad_name_gets_a_sentence_and_keeps_what_was_typed(browser):
    reply = browser().post("/", data={"name": "x" * 81, "rules": "burn"})
    assert reply.status_code == 422
    assert "Name can be at most 80 characters long." in reply.text
    assert f'value="{"x" * 81}"' in reply.text
    assert 'value="burn" checked' in reply.text


@pytest.mark.parametrize("path", ["/join/nope", "/seat/nope", "/nowhere", "/join/%00", "/static/nope.css"])
def test_a_wrong_address_gets_a_page_that_says_so(browser, path):
    reply = browser().get(path)
    assert (reply.status_code, "Go to your campaigns" in reply.text) == (404, True)
