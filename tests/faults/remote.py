"""People at a real server process, through its API."""

import json
from contextlib import contextmanager
from dataclasses import dataclass, replace
from time import monotonic, sleep

import httpx2

PATIENCE = 60  # seconds. Only a test that is failing waits this long


@dataclass(frozen=True)
class Remote:
    http: httpx2.Client
    url: str
    campaign: str
    token: str
    invite: str = ""

    @classmethod
    def gm(cls, http, server):
        created = http.post(f"{server.url}/api/v1/campaigns", json={"name": "Bell", "rules": "luck"}).json()
        return cls(http, server.url, created["id"], created["token"], created["invite"])

    def player(self, name):
        joined = self.http.post(f"{self.url}/api/v1/invites/{self.invite}", json={"name": name}).json()
        return replace(self, token=joined["token"])

    def at(self, server):
        return replace(self, url=server.url)

    def send(self, action, /, key=None, faces=None, **params):
        headers = self._bearer | ({"Idempotency-Key": key} if key else {})
        body = {"action": action, "params": params, "faces": faces}
        return self.http.post(f"{self._api}/actions", json=body, headers=headers)

    def do(self, action, /, **params):
        reply = self.send(action, **params)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def foe(self, **sheet):
        return self.do("foe.create", sheet={"name": "Cultist", **sheet})["created"][0]

    def sees(self, figure_id):
        view = self.http.get(self._api, headers=self._bearer).json()
        return next(figure for figure in view["characters"] + view["foes"] if figure["id"] == figure_id)

    def log(self):
        entries = []
        while page := self._before(entries[0]["id"] if entries else ""):
            entries = page + entries
        return entries

    @contextmanager
    def entries(self):
        with self.http.stream("GET", f"{self._api}/events", headers=self._bearer) as stream:
            yield (json.loads(line[5:]) for line in _lines(stream) if line.startswith("data:"))

    @contextmanager
    def page(self, **query):
        """The lines of the stream that a browser holds open."""
        cookie = {"Cookie": f"seat-{self.campaign}={self.token}"}
        with self.http.stream("GET", f"{self.url}/c/{self.campaign}/stream", params=query, headers=cookie) as stream:
            yield _lines(stream)

    def _before(self, entry_id):
        reply = self.http.get(f"{self._api}/log", params={"before": entry_id, "limit": 500}, headers=self._bearer)
        return reply.json()["entries"]

    @property
    def _api(self):
        return f"{self.url}/api/v1/campaigns/{self.campaign}"

    @property
    def _bearer(self):
        return {"Authorization": f"Bearer {self.token}"}


def eventually(condition):
    deadline = monotonic() + PATIENCE
    while not condition():
        assert monotonic() < deadline
        sleep(0.02)


def _lines(stream):
    """Heartbeats would keep a stream that never says the right thing open for ever."""
    deadline = monotonic() + PATIENCE
    for line in stream.iter_lines():
        assert monotonic() < deadline
        yield line
