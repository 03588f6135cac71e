from django.db import migrations


def mark_erased_places(apps, schema_editor):
    """The first release marked a deleted account's place only by renaming it.

    It also removed the place, and deleted its invitation, work and portrait. A walk-in who really has
    that name keeps an invitation, and a place that was put aside keeps whatever it had.
    """
    apps.get_model("workshops", "Membership").objects.filter(
        name="Former member",
        user=None,
        removed_at__isnull=False,
        invitation=None,
        submissions=None,
        drafts=None,
        comments=None,
    ).exclude(character__portrait__gt="").update(erased=True)


class Migration(migrations.Migration):
    dependencies = [
        ("workshops", "0002_one_place_a_person"),
        ("crystals", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [migrations.RunPython(mark_erased_places, migrations.RunPython.noop)]
