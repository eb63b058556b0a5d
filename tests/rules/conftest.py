import pytest

from app.play.campaigns import Campaigns
from tests.memory import MemoryCampaigns


@pytest.fixture
def campaigns(request, dice):
    """In memory, unless the test also uses a database or the server."""
    if "database" in request.fixturenames:
        return Campaigns(request.getfixturevalue("database"), dice)
    return MemoryCampaigns(dice)
