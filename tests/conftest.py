import pytest
from django.test import Client
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from goblin_site.middleware import HOLDS_STREAMS
from goblin_site.preparation import install_starter_content
from tests.routes import Cast
from tests.server import Server

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def client_may_ask_for_streams():
    """The test client stands in for our handler, so that a test can see who is let into a stream."""
    ask = Client.request
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Client, "request", lambda self, **meta: ask(self, **{HOLDS_STREAMS: True, **meta}))
        yield


@pytest.fixture
def cast(db):
    """A workshop with a facilitator, a participant and a classmate, and an outsider and an admin."""
    return Cast()


@pytest.fixture
def starter_content(db):
    install_starter_content()


@pytest.fixture(autouse=True)
def own_media_folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"


@pytest.fixture
def server(transactional_db):
    """The site as `serve` runs it, at `server.url`. It can be stopped and started again."""
    server = Server()
    server.start()
    yield server
    server.stop()
