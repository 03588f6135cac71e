"""Sending mail. A failure is always put into words for whoever asked."""

import logging
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.template.loader import render_to_string

logger = logging.getLogger(__name__)


class MailError(Exception):
    """Its text can be shown to a user."""


class AddressRefused(MailError):
    """This message failed, but the next may not."""


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (smtplib.SMTPRecipientsRefused, ValueError) as error:
        if isinstance(error, ssl.SSLError):
            raise MailError("The mail server's certificate is not trusted.") from error
        raise AddressRefused("The mail server refused this address.") from error
    except OSError as error:
        # The server's own words could quote the message, and so a secret link.
        logger.warning("Mail was not sent: %s %s", type(error).__name__, getattr(error, "smtp_code", ""))
        raise MailError(_cause(error)) from error


def _cause(error: OSError) -> str:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return "The mail server refused this site's user name or password."
    if isinstance(error, smtplib.SMTPNotSupportedError | ssl.SSLError):
        return "The mail server does not offer the kind of security that this site is set to use."
    if isinstance(error, smtplib.SMTPResponseException):
        return f"The mail server refused the message (code {error.smtp_code})."
    return "The mail server could not be reached."


@contextmanager
def mail_server() -> Iterator[BaseEmailBackend]:
    connection = get_connection()
    try:
        with _explained():
            connection.open()
        yield connection
    finally:
        with suppress(OSError):
            connection.close()


def send(server: BaseEmailBackend, to: str, template: str, context: dict[str, Any]) -> None:
    """The template's first line is the subject."""
    subject, _, body = render_to_string(template, context).partition("\n")
    with _explained():
        EmailMessage(" ".join(subject.split()), body.strip() + "\n", to=[to], connection=server).send()
