import io

import factory
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from crystals.activities import Activity
from crystals.models import Award, AwardKind, Comment, Submission
from tests.workshops.factories import MembershipFactory, TopicFactory


class AwardFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Award

    membership = factory.SubFactory(MembershipFactory)
    key = factory.Sequence(lambda n: f"grant:{n}")
    kind = AwardKind.GRANT
    reason = "A good question"


class SubmissionFactory(factory.django.DjangoModelFactory):
    """The row alone. `crystals.submissions.hand_in` also pays."""

    class Meta:
        model = Submission

    membership = factory.SubFactory(MembershipFactory)
    topic = factory.SubFactory(
        TopicFactory, workshop=factory.SelfAttribute("..membership.workshop"), opened=True
    )
    activity = Activity.VIDEO
    text = factory.LazyAttribute(lambda o: "" if o.activity == Activity.EVALUATION else "Small steps help.")


class CommentFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Comment

    submission = factory.SubFactory(SubmissionFactory, activity=Activity.BLOG, title="A post", shared=True)
    membership = factory.SubFactory(
        MembershipFactory, workshop=factory.SelfAttribute("..submission.membership.workshop")
    )
    text = "I shall try that."


def answers(score=4, comment=""):
    """One person's evaluation."""
    return {"useful": score, "materials": score, "game": score, "discussion": score, "change": comment}


def picture(name="map.png"):
    content = io.BytesIO()
    Image.new("RGB", (320, 120), "darkseagreen").save(content, "PNG")
    return SimpleUploadedFile(name, content.getvalue())
