import httpx2
import pytest

from tests.faults.remote import PATIENCE
from tests.forked import ForkedServer


@pytest.fixture
def http():
    with httpx2.Client(timeout=PATIENCE) as client:
        yield client


@pytest.fixture(scope="module")
def sqlite_server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("sqlite")) as server:
        yield server
