from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from goblin_site import setup_checks


class Command(BaseCommand):
    help = "Try the database, mail and campus sign-in settings, and say what is wrong."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--mail-to", default="", metavar="ADDRESS", help="send a trial message there")

    def handle(self, *args: Any, **options: Any) -> None:
        checks = {
            "Database": setup_checks.check_database(),
            "Mail": setup_checks.check_mail(options["mail_to"]),
            "Campus sign-in": setup_checks.check_campus_sign_in(),
        }
        faults = 0
        for title, findings in checks.items():
            self.stdout.write(title)
            for finding in findings:
                faults += finding.wrong
                self.stdout.write(f"  WRONG: {finding.text}" if finding.wrong else f"  {finding.text}")
        if faults:
            raise CommandError("Mend what is marked WRONG, and run this again.")
        self.stdout.write("Nothing was found to be wrong.")
