"""A session that has been held, with a battle and every form of question."""

from datetime import timedelta

from django.utils import timezone

from discussions.models import Answer, Asking, Vote
from runner.models import Scene, SessionRun
from tests.battles.playing import finish, start
from tests.discussions.fighting import ASH, RAT, hit
from workshops.models import Attendance


def asked(session, text, **wording):
    return Asking.objects.create(session=session, text=text, **{"revealed": True} | wording)


def hold(cast):
    """The participant and the classmate fought, but only the participant answered by name."""
    session, topic, writer = cast.session, cast.topic, cast.participant
    topic.story_opening, topic.story_win, topic.story_loss = "A bell is gone.", "They won.", "They lost."
    topic.outcomes, topic.notes = "- Plan help that fades.", "Be Mrs Thrupp."
    topic.save()
    session.starts_at = timezone.now() - timedelta(hours=1)
    session.save()
    battle = start(cast, session=session)
    for target, damage in ((RAT, 0), (RAT, 12), (ASH, 4)):
        hit(battle, target, damage)
    finish(battle)
    Attendance.objects.get_or_create(session=session, membership=writer)
    SessionRun.objects.update_or_create(session=session, defaults={"scene": Scene.WRAP_UP})

    asked(session, "Why did you keep going?", evidence="bounces")
    wall = asked(session, "What did you learn?", form="written")
    named = Answer.objects.create(asking=wall, membership=writer, text="=1+1 <i>Gang up</i>")
    Vote.objects.create(answer=named, membership=cast.classmate)
    Answer.objects.create(asking=wall, text="Said aloud", from_room=True)
    Answer.objects.create(asking=wall, text="Something rude", from_room=True, status="hidden")
    poll = {"form": "choice", "options": ["Yes", "No"]}
    first = asked(session, "Is it fair?", hands=[2, 0], **poll)
    second = asked(session, "Is it fair?", repeats=first, **poll)
    for asking, choice in ((first, 0), (second, 1)):
        Answer.objects.create(asking=asking, membership=writer, choice=choice)
    secret = asked(session, "When did you keep quiet?", form="written", anonymous=True, revealed=False)
    Answer.objects.create(asking=secret, text="In round two")
    promise = asked(session, "What next?", form="written", commitment=True)
    Answer.objects.create(asking=promise, membership=writer, text="A retry in week six")
    return session
