"""The `tableside` command, as a real process."""

import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import sysconfig
import tomllib
import venv
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest

from app.cli import serve
from tests.forked import ForkedServer
from tests.servers import ROOT, Server

COMMAND = (sys.executable, "-m", "app")


def failure(folder, *arguments, **environment):
    """The one line with which the command gives up."""
    server = ForkedServer(folder)
    server.environment |= environment
    server.process = server.launch(*arguments)
    try:
        status, printed = server.process.wait(60), server.process.stdout.read()
    finally:
        server.kill()
    errors = server.errors.read_text(encoding="utf-8")
    assert (status, printed, len(errors.splitlines())) == (1, "", 1), errors
    return errors


def start_campaign(server):
    created = httpx2.post(f"{server.url}/api/v1/campaigns", json={"name": "Bell", "rules": "luck"}).json()
    return f"{server.url}/api/v1/campaigns/{created['id']}", {"Authorization": f"Bearer {created['token']}"}


def test_ctrl_c_stops_cleanly_with_a_stream_open_and_nothing_is_lost(tmp_path):
    with Server(tmp_path, "serve", command=COMMAND) as server:
        url, gm = start_campaign(server)
        entry = httpx2.post(
            f"{url}/actions", headers=gm, json={"action": "roll", "params": {"expression": "d6"}}
        ).json()
        with httpx2.stream("GET", f"{url}/events", headers=gm):
            assert server.stop() == 0
        assert server.errors.read_text() == ""
        server.start()
        assert httpx2.get(f"{url}/log", headers=gm).json()["entries"] == [entry]


def test_a_port_in_use_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in failure(tmp_path, "--port", str(port))


def test_a_data_folder_that_cannot_be_written_gets_one_clear_line(tmp_path):
    (tmp_path / "data").write_text("a file where the folder should be, which stops root too")
    assert "Cannot keep data in" in failure(tmp_path, "--port", "0")


@pytest.mark.parametrize("url", ["nonsense", "sqlite://", "mysql://localhost/tableside"])
def test_a_database_url_that_is_no_sqlite_file_gets_one_clear_line(tmp_path, url):
    assert "must name a SQLite file" in failure(tmp_path, "--port", "0", TABLESIDE_DATABASE_URL=url)


def test_a_database_from_a_newer_version_is_refused(tmp_path, migrated_file):
    file = shutil.copy(migrated_file, tmp_path / "newer.db")
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Tableside" in failure(tmp_path, "--port", "0", TABLESIDE_DATABASE_URL=f"sqlite:///{file}")


def test_several_workers_on_sqlite_are_refused_with_the_reason(tmp_path):
    assert "SQLite allows only one worker" in failure(tmp_path, "serve", "--workers", "2")


def test_lan_prints_an_address_and_a_qr_code_and_invites_use_that_address(tmp_path):
    with ForkedServer(tmp_path, "--lan", "--host", "127.0.0.1") as server:
        assert f"Phones on the same Wi-Fi: {server.url}" in server.greeting
        assert server.greeting.count("█") > 100
        with httpx2.Client(base_url=f"http://localhost:{server.port}", follow_redirects=True) as browser:
            assert f'value="{server.url}/join/' in browser.post("/", data={"name": "Bell", "rules": "luck"}).text


def test_the_lan_address_is_the_real_adapters(monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.1.1", "wlan0": "192.168.1.20"}
    addresses |= {"bridge100": "192.168.1.1", "VirtualBox Host-Only Ethernet Adapter": "192.168.1.10"}
    addresses |= {"Hyper-V Virtual Ethernet Adapter": "192.168.1.11", "VMware Network Adapter VMnet8": "192.168.1.12"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: adapters)
    assert serve._lan_address() == "192.168.1.20"


def test_the_wheel_serves_from_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "-qwn", "-o", tmp_path, ROOT], check=True)
    home = tmp_path / "venv"
    venv.create(home)
    paths = sysconfig.get_paths(scheme="venv", vars={"base": home, "platbase": home})
    python, wheel = shutil.which("python", path=paths["scripts"]), next(tmp_path.glob("*.whl"))
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-deps", wheel], check=True)
    # Lends it our dependencies, but not our editable install of the checkout.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    command = [shutil.which("tableside", path=paths["scripts"])]
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    elsewhere = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    assert (
        subprocess.check_output([*command, "--version"], cwd=tmp_path, env=elsewhere, text=True)
        == f"Tableside {version}\n"
    )
    with Server(tmp_path, command=command, cwd=tmp_path) as server, httpx2.Client(base_url=server.url) as browser:
        page = browser.post("/", data={"name": "Bell", "rules": "luck"}, follow_redirects=True).text
        files = re.findall(r'"(/static/[^"]+)"', page)
        assert "Add to the scene" in page
        assert {browser.get(file).status_code for file in files} == {200}


def test_the_demo_command_prints_a_link_to_a_ready_table_in_each_game(tmp_path):
    with ForkedServer(tmp_path, "demo") as server, httpx2.Client(follow_redirects=True) as browser:
        pages = [browser.get(link).text for link in re.findall(r"http\S+/demo/\S+", server.greeting)]
    assert [re.search(r'data-game="(\w+)"', page)[1] for page in pages] == ["stress", "luck", "stress", "burn"]
    assert all("Look through the eyes of" in page for page in pages)
