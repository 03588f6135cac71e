from battles.models import Battle
from crystals.models import Submission
from goblin_site.demo import demo_entrances
from workshops.models import Workshop


def test_the_demo_is_midway_through_and_is_added_once(starter_content, client):
    demo_entrances()
    facilitator, participant = demo_entrances()
    workshop = Workshop.objects.get()
    assert workshop.is_sample
    assert Battle.objects.exclude(closed_at=None).count() == 2
    assert Submission.objects.values("topic").distinct().count() == 2
    assert all(member.name.startswith("Sample") for member in workshop.memberships.all())
    assert not any(member.user.has_usable_password() for member in workshop.memberships.all())
    assert "Run" in client.post(facilitator, follow=True).text
    assert "Sample workshop" in client.post(participant, follow=True).text
