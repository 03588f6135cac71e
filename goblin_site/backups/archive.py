"""What writing and reading a backup agree on."""

import msgspec
from django.apps.registry import Apps
from django.db.models import Model
from django.template.defaultfilters import pluralize

FORMAT = 1
MANIFEST = "manifest.json"
UPLOADS = "uploads/"
# Sign-ins are signed with one site's secret key, so people sign in again. Fits are worked out again.
LEFT_OUT = {"sessions.session", "runner.preparedfit"}


class BackupError(Exception):
    """The message names the cause, for whoever ran the command."""


class Manifest(msgspec.Struct):
    goblin_backup: int
    made_at: str
    migrations: list[tuple[str, str]]
    rows: dict[str, int]
    uploads: int

    @property
    def contents(self) -> str:
        return f"{sum(self.rows.values()):,} rows and {self.uploads:,} upload{pluralize(self.uploads)}"


def table_path(label: str) -> str:
    return f"database/{label}.jsonl"


def stored_models(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    labelled = {model._meta.label_lower: model for model in models if not model._meta.proxy}
    return {label: labelled[label] for label in sorted(labelled.keys() - LEFT_OUT)}
