"""Importing and exporting as a person at the table does."""

import atexit
import json
from copy import deepcopy
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from app.exchange.characters import export_character
from app.exchange.files import PdfUpload, Upload
from app.exchange.imports import perform_import, preview_import
from app.exchange.pdf.reader import is_pdf
from app.rules.core.errors import Refusal

JUNK = (None, True, -7, 10**30, 2.5, float("nan"), "", "x", "<b>\0\ud800", "x" * 30_000, [], [None], {}, {"a": [1]})


def sample(name):
    return json.loads((Path(__file__).parent / "characters" / f"{name}.json").read_text(encoding="utf-8"))


def upload(contents, name=""):
    data = contents if isinstance(contents, bytes) else json.dumps(contents).encode()
    if not is_pdf(data):
        return Upload(data, name)
    path = Path(_pdfs().name, sha256(data).hexdigest())
    if not path.exists():
        path.write_bytes(data)
    return PdfUpload(path, path.name, name)


@cache
def _pdfs():
    folder = TemporaryDirectory()
    atexit.register(folder.cleanup)
    return folder


def imported(person, contents):
    return perform_import(person.campaigns, person.seat, upload(contents))


def refused(person, contents):
    with pytest.raises(Refusal) as refusal:
        imported(person, contents)
    return str(refusal.value)


def exported(person, character):
    return json.loads(export_character(person.campaigns, person.seat, character).data)


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


def previews_of_damaged(person, contents, rng, count):
    """Previews of the file with junk in a few places. Any failure but a refusal is raised."""
    seat = person.seat
    for _ in range(count):
        damaged = deepcopy(contents)
        for node, key in rng.sample(list(places(damaged)), rng.randint(1, 3)):
            node[key] = deepcopy(rng.choice(JUNK))
        try:
            yield preview_import(seat, upload(damaged))
        except Refusal:
            continue
