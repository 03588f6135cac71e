"""Talking to the mail server, for the queue in `outbox`. A failure is always put into words."""

import logging
import re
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
    """This message has failed for good, but the next may not."""


class NotNow(MailError):
    """This message may go later, and the next may go now."""


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def can_remind() -> bool:
    """A reminder is written with no request, so its links need the site's address from the settings."""
    return is_set_up() and bool(settings.SITE_URL)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        code, status, _ = _reply(error)
        failure = _failure(error)
        # The server's own words could quote the message, and so a secret link.
        logger.warning("Mail was not sent: %s (%s %s %s)", failure, type(error).__name__, code or "", status)
        raise failure from error


def _reply(error: Exception) -> tuple[int, str, str]:
    """The server's code, its enhanced status such as 5.7.1, and its words."""
    code, said = getattr(error, "smtp_code", 0), getattr(error, "smtp_error", b"")
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, said)] = error.recipients.values()
    words = said.decode(errors="replace") if isinstance(said, bytes) else said
    status = re.match(r"\d\.\d+\.\d+", words)
    return code, status[0] if status else "", words.lower()


def _failure(error: Exception) -> MailError:
    code, status, words = _reply(error)
    is_about_one = isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError)
    if isinstance(error, ssl.SSLCertVerificationError):
        return MailError("The mail server's certificate is not trusted.")
    if isinstance(error, smtplib.SMTPNotSupportedError | ssl.SSLError):
        return MailError("The mail server does not offer the kind of security that this site is set to use.")
    if 400 <= code < 500:
        kind = NotNow if is_about_one and code != 421 else MailError
        return kind(f"The mail server is busy or is limiting how fast this site may send (code {code}).")
    if code in (530, 534, 535) or isinstance(error, smtplib.SMTPAuthenticationError):
        return MailError("The mail server refused this site's user name or password.")
    if isinstance(error, smtplib.SMTPSenderRefused):
        return MailError(f"The mail server does not let this site send from its address (code {code}).")
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        if "relay" in words or status.startswith("5.7."):
            return NotNow(f"The mail server will not relay this site's mail to this address (code {code}).")
        return AddressRefused("The mail server refused this address.")
    if code:
        return (AddressRefused if is_about_one else MailError)(
            f"The mail server refused the message (code {code})."
        )
    if isinstance(error, ValueError):
        return AddressRefused("This address cannot be used in mail.")
    return MailError("The mail server could not be reached.")


@contextmanager
def mail_server() -> Iterator[BaseEmailBackend]:
    connection = get_connection()
    try:
        with _explained():
            try:
                connection.open()
            except UnicodeEncodeError as error:
                # smtplib can sign in only with ASCII.
                raise smtplib.SMTPAuthenticationError(535, b"") from error
        yield connection
    finally:
        with suppress(OSError):
            connection.close()


def send(server: BaseEmailBackend, to: str, template: str, context: dict[str, Any]) -> None:
    """At once, and outside the queue."""
    deliver(server, to, render_to_string(template, context), {})


def deliver(server: BaseEmailBackend, to: str, text: str, headers: dict[str, str]) -> None:
    """The text's first line is the subject."""
    subject, _, body = text.partition("\n")
    message = EmailMessage(
        " ".join(subject.split()), body.strip() + "\n", to=[to], headers=headers, connection=server
    )
    with _explained():
        message.send()
