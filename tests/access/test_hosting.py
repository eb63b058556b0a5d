"""A real server behind a real nginx, set up as docs/hosting.md says, and what their logs hold afterwards."""

import logging
import re
import shutil
import socket
import sqlite3
import ssl
import subprocess
import time
from contextlib import closing, contextmanager

import httpx2
import pytest
import typer

from app.cli.common import read_settings
from app.server.logs import Discreet
from app.settings import Settings
from tests.forked import ForkedServer
from tests.servers import ROOT

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
NEW = {"name": "Bell", "rules": "luck", "password": "open sesame"}


@pytest.fixture
def server(tmp_path):
    server = ForkedServer(tmp_path)
    server.environment |= {"TABLESIDE_RATE_LIMITS": "on", "TABLESIDE_CREATE_PASSWORD": NEW["password"]}
    with server:
        yield server


@contextmanager
def nginx(folder, server):
    """Yields its HTTPS and HTTP ports. Everything is logged unless the manual's part says otherwise."""
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        secure, plain = one.getsockname()[1], other.getsockname()[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{secure}").replace("listen 80", f"listen 127.0.0.1:{plain}")
    site = site.replace("http://127.0.0.1:8000", server.url).replace("/etc/letsencrypt/live/tables.example.org", ".")
    temporary = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log error.log info; events {}\n"
        f"http {{ access_log access.log; {temporary}\n{site} }}"
    )
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=tableside"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*certify.split(), *names], cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            while not (folder / "nginx.pid").exists():  # written once it listens
                assert process.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.02)
            yield secure, plain
        finally:
            process.kill()


@pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="needs nginx and openssl")
def test_a_table_plays_through_nginx_which_logs_no_key(server, tmp_path):
    def visitor(address):
        trusting = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        transport = httpx2.HTTPTransport(verify=trusting, local_address=address)
        return httpx2.Client(base_url=site, transport=transport, headers={"Origin": site}, timeout=30)

    with nginx(tmp_path, server) as (secure, plain):
        site = f"https://127.0.0.1:{secure}"
        with visitor("127.0.0.2") as gm, visitor("127.0.0.3") as guesser:
            # Neither a header nor sharing the proxy lets one visitor pass for another.
            for number in range(11):
                pretence = {"X-Forwarded-For": f"192.0.2.{number}"}
                guess = guesser.post("/api/v1/campaigns", json=NEW | {"password": "guess"}, headers=pretence)
            assert guess.status_code == 429
            made = gm.post("/api/v1/campaigns", json=NEW).json()
            table, links = f"/c/{made['id']}", [f"/seat/{made['token']}", f"/join/{made['invite']}"]

            assert "Secure" in gm.post(links[0]).headers["Set-Cookie"]
            assert f"{site}{links[1]}" in gm.get(f"{table}/seats").text
            with gm.stream("GET", f"{table}/stream") as stream:
                lines = stream.iter_lines()
                for words in ("The bell tolls", "It tolls again"):
                    assert gm.post(f"{table}/do/say", data={"text": words}).status_code == 204
                    assert any(words in line for line in lines)

            large = b" " * 2**21  # more than nginx takes unless told to
            assert "the limit is 256 KB" in gm.post(f"{table}/do/say", content=large).text
            assert gm.post(f"{table}/import/large-file/file", content=large).status_code == 422

            assert httpx2.get(f"http://127.0.0.1:{plain}{links[0]}").headers["Location"].startswith("https://")
            server.kill()
            assert [gm.get(link).status_code for link in links] == [502, 502]
    logged = "".join(file.read_text() for file in (tmp_path / "access.log", tmp_path / "error.log", server.errors))
    assert [key for key in (made["token"], made["invite"]) if key in logged] == []


def test_a_failing_server_logs_where_it_failed_and_no_key(server, tmp_path):
    with httpx2.Client(base_url=server.url, timeout=30) as client:
        made = client.post("/api/v1/campaigns", json=NEW).json()
        links = [f"/seat/{made['token']}", f"/join/{made['invite']}"]
        with closing(sqlite3.connect(tmp_path / "data" / "tableside.db")) as database:
            # SQLAlchemy's message for this one lists every value of the row.
            database.execute("CREATE TRIGGER fail BEFORE INSERT ON campaigns BEGIN SELECT RAISE(ABORT, 'no'); END")
            crash = client.post("/api/v1/campaigns", json=NEW | {"name": made["invite"]})
            assert (crash.status_code, list(crash.json())) == (500, ["detail"])
            database.execute("ALTER TABLE campaigns RENAME TO lost")
        assert [httpx2.get(server.url + link).status_code for link in links] == [503, 503]
    server.stop()
    logged = server.greeting + server.errors.read_text()
    assert "in create\n" in logged
    assert "sqlalchemy.exc.IntegrityError" in logged
    assert [key for key in (made["token"], made["invite"], NEW["password"]) if key in logged] == []


def test_no_exception_in_a_chain_or_a_group_is_quoted():
    group = ExceptionGroup("secret", [KeyError("secret")])
    group.exceptions[0].__cause__, group.__context__ = ValueError("secret"), OSError("secret")
    record = logging.makeLogRecord({"msg": "It failed\nwith secret", "exc_info": (ExceptionGroup, group, None)})
    logged = Discreet().format(record)
    assert re.findall(r"\w+Error", logged) == ["OSError", "ValueError", "KeyError"]
    assert "secret" not in logged


@pytest.mark.parametrize(
    "setting",
    ["PUBLIC_URL=example.org", "PUBLIC_URL=https://example.org/tables", "TRUSTED_PROXIES=nginx", "RATE_LIMITS=of"],
)
def test_a_mistaken_setting_is_named(setting, monkeypatch, capsys):
    name, value = f"TABLESIDE_{setting}".split("=")
    monkeypatch.setenv(name, value)
    with pytest.raises(typer.Exit):
        read_settings()
    assert capsys.readouterr().err.startswith(f"{name} cannot be “{value}”.")


def test_compose_passes_every_setting_on_and_the_manual_lists_it():
    compose, manual = ((ROOT / name).read_text(encoding="utf-8") for name in ("docker-compose.yml", "docs/hosting.md"))
    settings = {f"TABLESIDE_{name.upper()}" for name in Settings.model_fields}
    passed_on = set(re.findall(r"^ +(TABLESIDE_\w+): \$\{\1:-", compose, re.MULTILINE))
    assert passed_on == settings - {"TABLESIDE_DATABASE_URL", "TABLESIDE_ORIGINALS_FOLDER"}  # which are in its volumes
    assert settings <= set(re.findall(r"^\| `(TABLESIDE_\w+)`", manual, re.MULTILINE))
