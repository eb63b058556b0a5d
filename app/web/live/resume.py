"""A new page tells its stream what it already holds, so that the first message need not be the whole page again."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

from jinja2 import Template

from app.web.templating.drawing import Drawing, Redrawn


def fingerprints(regions: Mapping[str, str]) -> str:
    return "-".join(_fingerprint(name, markup) for name, markup in regions.items())


class ResumedDrawing(Drawing):
    """Its first update leaves out the regions that are still as the page has them."""

    def __init__(self, regions: Mapping[str, Template], held: str) -> None:
        super().__init__(regions)
        self._held = held

    def update(self, context: Mapping[str, Any]) -> list[Redrawn]:
        drawn = super().update(context)
        held = self._held
        self._held = ""
        if not held:
            return drawn
        changed = [region for region in drawn if _fingerprint(region.id, region.markup) not in held]
        return changed or drawn[:1]  # a page counts itself live from its first message


def _fingerprint(name: str, markup: str) -> str:
    return blake2b(markup.encode(), digest_size=8, person=name.encode()).hexdigest()
