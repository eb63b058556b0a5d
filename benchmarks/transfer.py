"""Exporting and importing 100,000 entries, and what another table feels meanwhile.

    python benchmarks/transfer.py

The log is the one that `log.py` builds. A real server is started on loopback, where a second table rolls every 20 ms
throughout. Times are by the clock, so the machine should be otherwise idle. Memory is measured only on Linux.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import httpx2 as httpx
from log import LONG, filled

from app.play.campaigns import Campaigns
from app.play.campaigns.seating import renew_link

MOST_P99_MS = 100


@contextmanager
def server(url: str, **settings: str) -> Iterator[tuple[str, int]]:
    settings |= {"DATABASE_URL": url, "RATE_LIMITS": "off"}
    environment = os.environ | {f"TABLESIDE_{name}": value for name, value in settings.items()}
    command = [sys.executable, "-m", "app", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split()[-1] + "/api/v1", process.pid
        finally:
            process.terminate()


def peak_memory(pid: int) -> str:
    status = Path(f"/proc/{pid}/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(found[1]) // 1024} MB" if found else "unknown"


def beside_play(name: str, job: Callable[[], object], api: str, pid: int) -> bool:
    with httpx.Client(base_url=api, timeout=60) as client, ThreadPoolExecutor() as pool:
        table = client.post("/campaigns", json={"name": "Next door", "rules": "luck"}).json()
        client.headers["Authorization"] = f"Bearer {table['token']}"
        roll, waits = {"action": "roll", "params": {"expression": "2d6"}}, []
        began, running = time.perf_counter(), pool.submit(job)
        while not running.done():
            sent = time.perf_counter()
            client.post(f"/campaigns/{table['id']}/actions", json=roll).raise_for_status()
            waits.append(1000 * (time.perf_counter() - sent))
            time.sleep(0.02)
        running.result()
    percentiles = quantiles(waits, n=100, method="inclusive")
    print(
        f"{name}: {time.perf_counter() - began:.1f} s, peak memory {peak_memory(pid)}; {len(waits)} rolls took "
        f"{percentiles[49]:.0f} ms (median), {percentiles[98]:.0f} ms (p99), {max(waits):.0f} ms (worst)"
    )
    return percentiles[98] <= MOST_P99_MS


def download(api: str, campaign_id: str, token: str, file: Path) -> None:
    address, headers = f"{api}/campaigns/{campaign_id}/export", {"Authorization": f"Bearer {token}"}
    with httpx.stream("GET", address, headers=headers, timeout=600) as reply, file.open("wb") as out:
        out.writelines(reply.raise_for_status().iter_bytes())


def upload(api: str, file: Path) -> None:
    with file.open("rb") as body:
        httpx.post(f"{api}/imports", content=body, timeout=600).raise_for_status()


def measure(folder: Path) -> bool:
    long, file = filled(folder / "long.db", LONG), folder / "campaign.json"
    campaigns = Campaigns(long.database)
    campaign = campaigns.current(long.campaign)
    assert campaign
    token = renew_link(campaigns, campaign.id, next(seat.seat for seat in campaign.seats.values() if seat.is_gm))
    long.database.close()

    with server(f"sqlite:///{folder / 'long.db'}") as (api, pid):
        jobs = {
            "Idle": lambda: time.sleep(5),
            f"Export of {LONG:,} entries": lambda: download(api, campaign.id, token, file),
            "Import": lambda: upload(api, file),
        }
        met = [beside_play(name, job, api, pid) for name, job in jobs.items()]
    print(f"The file is {file.stat().st_size / 2**20:.0f} MB.")
    return all(met)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(None if measure(Path(scratch)) else "Another table was kept waiting.")
