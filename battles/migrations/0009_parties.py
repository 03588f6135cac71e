from django.db import migrations, models


def number_parties(apps, schema_editor):
    """Until now only its name said that a battle was one of several."""
    battles = apps.get_model("battles", "Battle").objects
    for battle in battles.filter(closed_at=None, projector__isnull=False).select_related("projector"):
        if battle.name.endswith(f", party {battle.projector.party}"):
            battles.filter(pk=battle.pk).update(party_number=battle.projector.party)


class Migration(migrations.Migration):

    dependencies = [
        ('battles', '0008_twists'),
    ]

    operations = [
        migrations.AddField(
            model_name='battle',
            name='party_name',
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name='battle',
            name='party_number',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='battle',
            name='timing',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='projector',
            name='shows_hall',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='battle',
            name='name',
            field=models.CharField(max_length=152),
        ),
        migrations.RunPython(number_parties, migrations.RunPython.noop),
    ]
