"""SIGKILL, in the middle of writing."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2

from tests.faults.remote import Remote, eventually
from tests.faults.restarting import RestartingServer

HP = 999


class Attacker:
    """Hits one foe for a point at a time. A hit that got no reply is sent again, as a browser would."""

    def __init__(self, gm):
        self.gm, self.foe, self.acknowledged = gm, gm.foe(hp=HP), []

    def hit(self):
        key = f"{self.foe}-{len(self.acknowledged)}"
        self.acknowledged.append(self.gm.do("harm", target=self.foe, amount=1, key=key)["id"])

    def hit_until_cut_off(self):
        with suppress(httpx2.TransportError):
            while True:
                self.hit()


def test_twenty_kills_under_load_lose_no_acknowledged_action_and_leave_none_half_applied(tmp_path, http):
    chance = random.Random(0)
    with RestartingServer(tmp_path) as server, ThreadPoolExecutor(8) as pool:
        tables = [Remote.gm(http, server) for _ in range(4)]
        attackers = [Attacker(gm) for gm in tables * 2]

        def hits():
            return sum(len(attacker.acknowledged) for attacker in attackers)

        for _ in range(20):
            enough = hits() + chance.randint(5, 40)
            running = [pool.submit(attacker.hit_until_cut_off) for attacker in attackers]
            eventually(lambda enough=enough: hits() >= enough)
            server.crash()
            for each in running:
                each.result()
            server.come_back()

        for attacker in attackers:
            attacker.hit()
        for gm in tables:
            logged = [entry["id"] for entry in gm.log() if entry["action"] == "harm"]
            assert sorted(logged) == sorted(hit for each in attackers if each.gm is gm for hit in each.acknowledged)
        for attacker in attackers:
            assert attacker.gm.sees(attacker.foe)["hp"] == HP - len(attacker.acknowledged)
