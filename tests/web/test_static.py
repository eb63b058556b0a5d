import re

import pytest

from app.web import assets
from app.web.assets.joining import joined_script, joined_stylesheet


def test_what_a_page_links_is_compressed_and_kept_for_good(client):
    page = client.post("/", data={"name": "Bell", "rules": "burn"}).text
    stylesheet = client.get(re.search(r'"(/static/\w{10}/games/burn.css)"', page)[1])
    font = client.get(re.search(r'"(/static/\w{10}/fonts/atkinson-latin.woff2)"', stylesheet.text)[1])
    assert "@import" not in stylesheet.text
    assert [reply.headers.get("content-encoding") for reply in (stylesheet, font)] == ["gzip", None]
    assert {reply.headers["cache-control"] for reply in (stylesheet, font)} == {"public, max-age=31536000, immutable"}
    plain = client.get(stylesheet.url, headers={"Accept-Encoding": "identity"})
    assert (plain.text, plain.headers.get("content-encoding")) == (stylesheet.text, None)


def test_another_versions_address_is_answered_but_not_kept(client):
    reply = client.get("/static/0123456789/js/main.js")
    assert (reply.status_code, reply.headers["cache-control"]) == (200, "no-store")


@pytest.mark.parametrize("name", ["css", "games/chess.css", "%2e%2e/pyproject.toml", "css/%00.css"])
def test_only_static_files_are_served(client, name):
    assert client.get(f"/static/0123456789/{name}").status_code == 404


def test_every_file_can_be_joined_and_has_a_fingerprint_of_its_own():
    assert len({assets.asset(name).fingerprint for name in assets.names()}) == len(assets.names()) > 30


def test_a_stylesheet_takes_in_its_imports_and_the_addresses_of_their_files():
    files = {"css/a.css": '/* A. */\n@import "more/b.css";a{}', "css/more/b.css": 'b{src:url("../../f.woff2")}'}
    assert joined_stylesheet("css/a.css", files.get, "/1/{}".format) == 'b{src:url("/1/f.woff2")}a{}'


def test_a_module_runs_once_and_after_those_that_it_imports():
    files = {
        "a.js": 'import "./b.js";\nimport { c } from "./c.js";\nfromA();',
        "b.js": 'import "./c.js";\nfromB();',
        "c.js": "export const c = fromC();",
    }
    assert re.findall(r"from[ABC]", joined_script("a.js", files.get)) == ["fromC", "fromB", "fromA"]


@pytest.mark.parametrize(
    "source", ["export default 1;", "export let n = 1;", 'import * as b from "./b.js";', 'import "./a.js";']
)
def test_a_module_that_would_not_work_when_joined_is_refused(source):
    with pytest.raises(ValueError, match=r"a\.js"):
        joined_script("a.js", {"a.js": source, "b.js": ""}.get)
