import re

import pytest

from app.web import assets
from app.web.assets.stylesheets import joined_stylesheet


def test_what_a_page_links_is_compressed_and_kept_for_good(client):
    page = client.post("/", data={"name": "Bell", "rules": "burn"}).text
    stylesheet = client.get(re.search(r'"(/static/\w{10}/games/burn.css)"', page)[1])
    font = client.get(re.search(r'"(/static/\w{10}/fonts/atkinson-latin.woff2)"', stylesheet.text)[1])
    assert "@import" not in stylesheet.text
    assert [reply.headers.get("content-encoding") for reply in (stylesheet, font)] == ["gzip", None]
    assert {reply.headers["cache-control"] for reply in (stylesheet, font)} == {"public, max-age=31536000, immutable"}
    plain = client.get(stylesheet.url, headers={"Accept-Encoding": "identity"})
    assert (plain.text, plain.headers.get("content-encoding")) == (stylesheet.text, None)


def test_a_drawing_that_can_be_opened_by_itself_has_the_policy_and_a_script_needs_none(client):
    drawing, script = (client.get(assets.static_url(name)) for name in ("vendor/game-icons.svg", "js/main.js"))
    assert ["content-security-policy" in reply.headers for reply in (drawing, script)] == [True, False]
    assert script.headers["x-content-type-options"] == "nosniff"
    assert "Icons made by" in client.get(assets.static_url("vendor/game-icons.LICENSE")).text


def test_another_versions_address_is_answered_but_not_kept(client):
    reply = client.get("/static/0123456789/js/main.js")
    assert (reply.status_code, reply.headers["cache-control"]) == (200, "no-store")


@pytest.mark.parametrize("name", ["css", "games/chess.css", "%2e%2e/pyproject.toml", "css/%00.css"])
def test_only_static_files_are_served(client, name):
    assert client.get(f"/static/0123456789/{name}").status_code == 404


def test_scripts_are_served_as_they_are_written_and_beside_what_they_import(client):
    scripts = [name for name in assets.files() if name.startswith("js/")]
    assert len(scripts) > 10
    for name in scripts:
        reply = client.get(assets.static_url(name))
        assert reply.content == assets.files()[name].read_bytes()
        for imported in re.findall(r'"(\./\w+\.js)"', reply.text):
            assert "immutable" in client.get(reply.url.join(imported)).headers["cache-control"]


def test_every_other_file_has_a_fingerprint_of_its_own():
    others = [name for name in assets.files() if not name.startswith("js/")]
    assert len({assets.asset(name).fingerprint for name in others}) == len(others) > 20


def test_a_stylesheet_takes_in_its_imports_and_the_addresses_of_their_files():
    files = {"css/a.css": '/* A. */\n@import "more/b.css";a{}', "css/more/b.css": 'b{src:url("../../f.woff2")}'}
    assert joined_stylesheet("css/a.css", files.get, "/1/{}".format) == 'b{src:url("/1/f.woff2")}a{}'
