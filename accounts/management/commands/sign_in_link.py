from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User
from accounts.sign_in_links import sign_in_path


class Command(BaseCommand):
    help = "Print a one-time sign-in link, for an admin who is locked out."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", help="the account's address")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = User.objects.filter(email=email.strip().lower(), is_active=True).first()
        if user is None:
            raise CommandError(f"No account that may sign in has the address {email}.")
        if not settings.SITE_URL:
            self.stderr.write("Put this after the site's address in your browser:", style_func=str)
        self.stdout.write(settings.SITE_URL + sign_in_path(user))
