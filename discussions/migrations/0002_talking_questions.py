import re

from django.db import migrations

LIST_MARK = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+")


def make_talking_questions(apps, schema_editor):
    """Each line of a topic's questions becomes a row, in order, as the projector showed it."""
    Question = apps.get_model("discussions", "Question")
    database = schema_editor.connection.alias
    topics = apps.get_model("workshops", "Topic").objects.using(database)
    for pk, text in list(topics.values_list("pk", "questions")):
        lines = [words for line in text.splitlines() if (words := LIST_MARK.sub("", line).strip())]
        Question.objects.using(database).bulk_create(
            Question(topic_id=pk, position=position, text=line) for position, line in enumerate(lines, start=1)
        )


class Migration(migrations.Migration):
    dependencies = [("discussions", "0001_initial")]

    operations = [migrations.RunPython(make_talking_questions, migrations.RunPython.noop)]
