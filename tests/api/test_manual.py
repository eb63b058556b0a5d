"""The examples in docs/api.md, run as they stand against a real server."""

import re
import shutil
import subprocess

import pytest

from app.rules.registry import GAMES
from tests.forked import ForkedServer
from tests.servers import ROOT

MANUAL = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def examples(language, server):
    """Each block of code, with what the block after it says that it prints."""
    blocks = re.findall(rf"```{language}\n(.*?)```\n(?:\n```text\n(.*?)```)?", MANUAL, re.DOTALL)
    assert blocks
    return [(code.replace("http://127.0.0.1:8000", server.url), prints) for code, prints in blocks]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("manual")) as server:
        yield server


def test_the_python_examples_print_what_the_manual_says(server, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    names = {}
    for code, prints in examples("python", server):
        exec(code, names)
        assert capsys.readouterr().out == prints


@pytest.mark.skipif(not all(map(shutil.which, ("sh", "curl", "jq"))), reason="needs curl and jq")
def test_the_shell_example_prints_what_the_manual_says(server):
    for code, prints in examples("sh", server):
        assert subprocess.run(["sh", "-ec", code], capture_output=True, encoding="utf-8", check=True).stdout == prints


def test_the_manual_lists_every_route(app):
    def without_names(path):
        return re.sub(r"{\w+}", "{}", path)

    routes = MANUAL.partition("| For | Routes |")[2].replace("…", "/campaigns/{id}")
    listed = re.findall(r"`([A-Z]+) ([^`?]+)", routes)
    paths = {path.removeprefix("/api/v1"): methods for path, methods in app.openapi()["paths"].items() if "api" in path}
    served = {(method.upper(), without_names(path)) for path, methods in paths.items() for method in methods}
    assert {(method, without_names(path)) for method, path in listed} == served


@pytest.mark.parametrize("key", ["luck", "stress", "burn"])
def test_every_promised_action_exists(key):
    shared, own = re.findall(rf"^\| (?:Every game|`{key}`) \| (.+) \|$", MANUAL, re.MULTILINE)
    assert set(re.findall(r"`(.+?)`", shared + own)) - set(GAMES[key].actions) == set()
