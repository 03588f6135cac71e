"""What `manage.py` and the installed `goblin` command both run."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "goblin_site.settings"
    execute_from_command_line(sys.argv)
