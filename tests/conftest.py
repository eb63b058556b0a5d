import gc
import os
import shutil
from tempfile import TemporaryDirectory
from zlib import crc32

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, settings

from app.play.campaigns import Campaigns
from app.server import create_app
from app.settings import Settings
from app.store import originals, schema
from app.store.database import Database
from tests import compiled_templates
from tests.postgres import MISSING, Postgres, binaries

pytest_plugins = ["app.testing"]

ON_BOTH_DATABASES = ("store", "play")  # folders of tests
# These only play, so one database that is emptied will do. A new one would compile every statement again.
ON_ONE_DATABASE = ("access", "api", "books", "exchange", "forecast", "journal", "maps", "play", "web")
LONGEST = ("test_walk.py", "test_axe.py")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres():
    if not binaries():
        pytest.skip(MISSING)
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def shared_sqlite(migrated_file, tmp_path_factory):
    database = Database(f"sqlite:///{shutil.copy(migrated_file, tmp_path_factory.mktemp('shared'))}")
    yield database
    database.close()


@pytest.fixture(scope="session")
def migrated_postgres(postgres, tmp_path_factory):
    database = Database(postgres.new_database(), tmp_path_factory.mktemp("originals"))
    database.migrate()
    yield database
    database.close()


@pytest.fixture(scope="session", autouse=True)
def whole_pages():
    """With no browser there is no stream, and a test that searches a player's page must search their Scene too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.web.screen.LEFT_TO_THE_STREAM", ())
        yield


@pytest.fixture
def backend():
    return "sqlite"


def pytest_configure(config):
    if compiled_templates.FOLDER not in os.environ:
        folder = TemporaryDirectory(prefix="tableside-templates-")
        config.add_cleanup(folder.cleanup)
        os.environ[compiled_templates.FOLDER] = folder.name
    compiled_templates.share()


def pytest_generate_tests(metafunc):
    if "backend" in metafunc.fixturenames and metafunc.definition.path.parent.name in ON_BOTH_DATABASES:
        metafunc.parametrize("backend", ["sqlite", "postgres"])


def pytest_collection_modifyitems(items):
    """The longest come first, or the run would end on one core. Other files are mixed, since browsers mostly wait."""
    items.sort(key=lambda item: (item.path.name not in LONGEST, crc32(item.nodeid.partition("::")[0].encode())))


def pytest_collection_finish():
    """As the server does."""
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    if not binaries():
        terminalreporter.write_sep("!", MISSING, red=True, bold=True)


@pytest.fixture
def database(backend, request, database):
    if backend == "postgres":
        return emptied(request.getfixturevalue("migrated_postgres"))
    if request.path.parent.name in ON_ONE_DATABASE:
        return emptied(request.getfixturevalue("shared_sqlite"))
    return database


def emptied(database):
    with database.write() as db:
        db.execute(schema.campaigns.delete())
    originals.clear_released(database)
    for abandoned_preview in database.originals.folder.glob(".waiting-*"):
        shutil.rmtree(abandoned_preview)
    return database


@pytest.fixture(scope="session")
def shared_app(migrated_file):
    """Setting up its routes takes longer than most tests do."""
    settings = Settings(public_url=None, create_password=None, rate_limits=False)
    return create_app(settings, Database(f"sqlite:///{migrated_file}"))


@pytest.fixture
def app(shared_app, database, dice):
    shared_app.state.campaigns = Campaigns(database, dice)
    return shared_app


@pytest.fixture
def client(app):
    return TestClient(app, headers={"Origin": "http://testserver"})


@pytest.fixture
def visit(client):
    """Fetch one of a campaign's pages as a person, or post a form to it."""

    def request(person, page="", form=None):
        campaign = person.seat.campaign.id
        cookie = {"Cookie": f"seat-{campaign}={person.token}"}
        return client.request("GET" if form is None else "POST", f"/c/{campaign}/{page}", data=form, headers=cookie)

    return request
