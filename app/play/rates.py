"""How fast a seat or an address may do each thing. All are set well above real play; docs/security.md lists them."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network
from math import ceil
from threading import Lock
from time import monotonic

from starlette.requests import Request

from app.rules.core.errors import Refusal
from app.rules.core.words import plural

MAX_TRACKED_CALLERS = 10_000  # seats or addresses, for each rate


@dataclass(frozen=True, eq=False)
class Rate:
    at_once: int
    a_minute: int  # how fast that allowance comes back
    what: str


# For each seat.
ACTIONS = Rate(300, 600, "actions")
REQUESTS = Rate(600, 1_800, "requests")
ODDS = Rate(200, 600, "questions about odds")
SEARCHES = Rate(60, 120, "searches")
LOOKUPS = Rate(200, 600, "searches")  # one for each key that is typed
FORECASTS = Rate(40, 60, "forecasts")
POINTING = Rate(20, 60, "pointers")
UPLOADS = Rate(60, 30, "uploads")
REHEARSALS = Rate(120, 120, "previews of an import")
PRINTED_PAGES = Rate(200, 200, "printed pages")
DOWNLOADS = Rate(20, 6, "downloads")

# For each address, which a whole club may share.
JOINS = Rate(120, 30, "new players from your network")
CLAIMS = Rate(20, 4, "requests for a seat from your network")
NEW_CAMPAIGNS = Rate(60, 2, "new campaigns from your network")
IMPORTS = Rate(20, 1, "imports from your network")
WRONG_KEYS = Rate(60, 30, "wrong links or tokens from your network")
WRONG_PASSWORDS = Rate(10, 1, "wrong passwords from your network")


class TooFast(Refusal):
    def __init__(self, rate: Rate, seconds: float) -> None:
        self.seconds = ceil(seconds)
        super().__init__(f"Too many {rate.what} in a short time. Try again in {plural(self.seconds, 'second')}.")


class Limiter:
    """Leaky buckets, each kept as one number: the time at which it will be empty again."""

    def __init__(self, *, on: bool, clock: Callable[[], float] = monotonic) -> None:
        self._on = on
        self._clock = clock
        self._empty_at: dict[Rate, OrderedDict[str, float]] = defaultdict(OrderedDict)
        self._lock = Lock()

    def spend(self, rate: Rate, who: str) -> None:
        """Count one, or refuse. A refusal is not counted, so trying again does not lengthen the wait."""
        if not self._on:
            return
        with self._lock:
            buckets = self._empty_at[rate]
            buckets[who] = self._with_one_more(rate, who)
            buckets.move_to_end(who)
            if len(buckets) > MAX_TRACKED_CALLERS:
                buckets.popitem(last=False)

    def check(self, rate: Rate, who: str) -> None:
        """Refuse if `spend` would, and count nothing."""
        with self._lock:
            self._with_one_more(rate, who)

    def _with_one_more(self, rate: Rate, who: str) -> float:
        now = self._clock()
        each = 60 / rate.a_minute
        backlog = max(self._empty_at[rate].get(who, now) - now, 0)
        if (wait := backlog - (rate.at_once - 1) * each) > 1e-6:
            raise TooFast(rate, wait)
        return now + backlog + each


def address_of(request: Request) -> str:
    """Behind a trusted proxy, uvicorn has already put the client's address in place of the proxy's."""
    host = request.client.host if request.client else ""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host[:64]
    # One home has a whole /64, and can use a new address for every request.
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
