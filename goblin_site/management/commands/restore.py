from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from goblin_site.backups.archive import BackupError
from goblin_site.backups.restoring import restore_backup
from goblin_site.preparation import reach_database


class Command(BaseCommand):
    help = "Load a backup into an empty site, on either database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="an archive that the backup command wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        reach_database()
        try:
            manifest = restore_backup(Path(file))
        except BackupError as error:
            raise CommandError(f"{error} Nothing was changed.") from error
        self.stdout.write(f"Restored the site as it was at {manifest.made_at}: {manifest.contents}.")
