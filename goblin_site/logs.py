"""Keeps sign-in links, invitations and join codes out of the logs."""

import logging

from django.urls import Resolver404, resolve


class RoutesOnly(logging.Formatter):
    """Writes a failed request's route, such as /join/<code>/, wherever its address would have stood."""

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        path = getattr(getattr(record, "request", None), "path", "/")
        try:
            match = resolve(path)
        except Resolver404:
            # A mistyped link is still most of a secret.
            return line.replace(path, "(an unknown address)") if path != "/" else line
        line = line.replace(path, f"/{match.route}")
        for name, value in match.kwargs.items():
            if isinstance(value, str) and len(value) > 4:
                line = line.replace(value, f"<{name}>")
        return line
