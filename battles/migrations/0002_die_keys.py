"""A move that is waiting for real dice knew each die by its prompt. Each gets its key."""

import json
import re

from django.db import migrations

PROMPT = re.compile(r".*?(?:, die (\d+) of \d+)?(, rolled again for .*)?", re.DOTALL)


def give_dice_keys(apps, schema_editor):
    for battle in apps.get_model("battles", "Battle").objects.exclude(pending=""):
        pending = json.loads(battle.pending)
        for die in (pending, *pending["rolls"]):
            number, again = PROMPT.fullmatch(die["purpose"]).groups()
            die["key"] = [int(number or 1), again is not None]
        battle.pending = json.dumps(pending)
        battle.save(update_fields=["pending"])


class Migration(migrations.Migration):
    dependencies = [("battles", "0001_initial")]
    operations = [migrations.RunPython(give_dice_keys, migrations.RunPython.noop)]
