import httpx2

from tests.servers import Server


def test_sigterm_leaves_one_whole_file_and_the_next_start_takes_the_days_backup(tmp_path):
    with Server(tmp_path) as server:
        httpx2.post(f"{server.url}/api/v1/campaigns", json={"name": "Bell", "rules": "luck"}).raise_for_status()
        server.process.terminate()
        assert server.process.wait(20) == 0
    assert [file.name for file in (tmp_path / "data").iterdir()] == ["tableside.db"]

    del server.environment["TABLESIDE_DAILY_BACKUPS"]
    with server:
        httpx2.get(f"{server.url}/healthz", timeout=20).raise_for_status()
        assert server.stop() == 0
    assert len(list((tmp_path / "data" / "backups").iterdir())) == 1
