"""Three models move to the `campaigns` and `runner` apps, and their tables stay as they are."""

from django.db import migrations

MOVED = {"campaign": "campaigns", "campaignfoe": "campaigns", "sessionrun": "runner"}


def move_content_types(apps, schema_editor):
    """The same rows, so that permissions and the admin's history stay attached."""
    types = apps.get_model("contenttypes", "ContentType").objects
    for model, app in MOVED.items():
        types.filter(app_label="battles", model=model).update(app_label=app)


def move_content_types_back(apps, schema_editor):
    types = apps.get_model("contenttypes", "ContentType").objects
    for model, app in MOVED.items():
        types.filter(app_label=app, model=model).update(app_label="battles")


class Migration(migrations.Migration):
    dependencies = [("battles", "0003_sturdiest_tactic"), ("contenttypes", "0002_remove_content_type_name")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("CampaignFoe"),
                migrations.DeleteModel("Campaign"),
                migrations.DeleteModel("SessionRun"),
            ]
        ),
        migrations.RunPython(move_content_types, move_content_types_back),
    ]
