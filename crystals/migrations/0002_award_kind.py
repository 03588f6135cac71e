from django.db import migrations, models


def fill_in_kinds(apps, schema_editor):
    awards = apps.get_model("crystals", "Award").objects
    for kind in ("work", "battle", "grant", "catch-up"):
        awards.filter(key__startswith=f"{kind}:").update(kind=kind)
    awards.exclude(chosen_from=None).update(kind="choice")


class Migration(migrations.Migration):
    dependencies = [("crystals", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="award",
            name="kind",
            field=models.CharField(
                choices=[
                    ("work", "Work handed in"),
                    ("battle", "A battle"),
                    ("choice", "A crystal of choice, assigned"),
                    ("grant", "Granted by hand"),
                    ("catch-up", "Catching up on battles"),
                    ("other", "Paid by another program"),
                ],
                default="other",
                max_length=20,
            ),
        ),
        migrations.RunPython(fill_in_kinds, migrations.RunPython.noop),
    ]
