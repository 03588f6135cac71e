from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from goblin_site.backups.archive import BackupError
from goblin_site.backups.writing import write_backup
from goblin_site.preparation import reach_database


class Command(BaseCommand):
    help = "Write the database and the uploads to one archive. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the archive to write, such as goblin.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        reach_database()
        try:
            manifest, missing = write_backup(Path(file))
        except BackupError as error:
            raise CommandError(str(error)) from error
        for name in missing:
            self.stderr.write(f"The upload {name} is not on the disk, so it is not in the backup.")
        self.stdout.write(f"Wrote {file}: {manifest.contents}.")
