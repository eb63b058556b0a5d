"""Campaign files out and in, as the tests need them."""

import copy
from io import BytesIO

from app.exchange.campaign import importer
from app.exchange.campaign.progress import Progress
from app.exchange.campaign.writing import export
from tests.support import Person


def exported(person):
    file = BytesIO()
    export(person.campaigns.database, person.seat, file)
    return file.getvalue()


def staged(database, file):
    return importer.stage(database, BytesIO(file), Progress())


def imported(party, file):
    """The same people, at the table that the file becomes."""
    campaigns, twin = party.gm.campaigns, copy.copy(party)
    opened = importer.open_up(campaigns.database, staged(campaigns.database, file).ticket)
    twin.gm, twin.ann, twin.bob = (Person(campaigns, party.gm.dice, token) for token in opened.tokens.values())
    return twin
