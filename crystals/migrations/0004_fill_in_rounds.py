from datetime import timedelta

from django.db import migrations
from django.db.models import F


def fill_in(apps, schema_editor):
    work = apps.get_model("crystals", "Submission").objects
    rounds = apps.get_model("crystals", "Round").objects
    # The two times of new work differ by microseconds.
    work.filter(version__gt=1, updated_at__gt=F("created_at") + timedelta(seconds=1)).update(edited=True)
    # Revoking an evaluation's crystal left it marked as done.
    work.filter(status="done", award__revoked_at__isnull=False).update(status="revoked")
    # Work that is back in the queue still carries the feedback on its last round.
    rewrites = work.filter(reviewed_at=None).exclude(feedback="")
    for piece in rewrites:
        rounds.create(submission=piece, feedback=piece.feedback, reviewed_by_id=piece.reviewed_by_id)
    rewrites.update(feedback="", feedback_unread=False)


class Migration(migrations.Migration):
    dependencies = [("crystals", "0003_rounds_and_resending")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
