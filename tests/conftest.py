import shutil

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, settings

from app.play.campaigns import Campaigns
from app.server import create_app
from app.settings import Settings
from app.store.database import Database
from tests.support import LoadedDice, Party

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    database = Database(f"sqlite:///{tmp_path_factory.mktemp('empty') / 'empty.db'}")
    database.migrate()
    database.close()
    return database.path


@pytest.fixture
def database(migrated_file, tmp_path):
    database = Database(f"sqlite:///{shutil.copy(migrated_file, tmp_path / 'test.db')}")
    yield database
    database.close()


@pytest.fixture
def dice():
    return LoadedDice()


@pytest.fixture
def campaigns(database, dice):
    return Campaigns(database, dice)


@pytest.fixture
def rules():
    """The game at the table. A folder's conftest or a test module can name another."""
    return "luck"


@pytest.fixture
def new_party(campaigns, dice, rules):
    return lambda **house_rules: Party(campaigns, dice, rules, **house_rules)


@pytest.fixture
def party(new_party):
    return new_party()


@pytest.fixture
def gm(party):
    return party.gm


@pytest.fixture
def ann(party):
    return party.ann


@pytest.fixture
def bob(party):
    return party.bob


@pytest.fixture
def app(database, dice):
    return create_app(Settings(public_url=None, create_password=None), database, dice)


@pytest.fixture
def client(app):
    return TestClient(app, headers={"Origin": "http://testserver"})
