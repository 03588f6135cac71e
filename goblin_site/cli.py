"""What `manage.py` and the installed `goblin` command both run."""

import os
import sys
from functools import partial

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line

# These read the site's content, and must work before the site has ever been served.
READ_CONTENT = {"forecast", "simulate_rush", "simulate_wars"}


def main() -> None:
    try:
        _run()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)


def _run() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "goblin_site.settings"
    command, *flags = sys.argv[1:] or [""]
    try:
        django.setup()
        needs_workshop = command == "import_roster" and "--dry-run" not in flags
        if (command in READ_CONTENT or needs_workshop) and not {"-h", "--help"} & set(flags):
            from goblin_site.preparation import prepare_site  # Only after Django is set up.

            prepare_site(partial(print, file=sys.stderr))
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(f"GOBLIN cannot start. {error}")
    execute_from_command_line(sys.argv)
