import pytest

from campaigns.starting import start_workshop
from tests.accounts.factories import UserFactory


@pytest.fixture
def workshop(starter_content, client):
    """A copy of the starter campaign, with `client` signed in as its facilitator."""
    user = UserFactory(may_create_workshops=True)
    client.force_login(user)
    return start_workshop(user, "Spring", "Europe/London")
