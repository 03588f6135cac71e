"""Tries the database, the mail server and campus sign-in as the site would, and says what it found."""

import os
import secrets
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.http import HttpRequest
from django.urls import reverse
from requests import RequestException

from accounts import campus, mail
from accounts.campus_failures import cause_of
from accounts.campus_provider import CampusProvider, CodeRefused, ProviderFault


@dataclass(frozen=True)
class Finding:
    text: str
    wrong: bool = False


def check_database() -> Iterator[Finding]:
    try:
        if connection.vendor == "postgresql":
            yield from _check_postgresql()
        else:
            yield Finding(f"The database is SQLite, in {connection.settings_dict['NAME']}.")
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            yield Finding("It answers. Its tables will be made or upgraded when the site next starts.")
        else:
            yield Finding("It answers, and its tables are up to date.")
    except Error as error:
        yield Finding(f"The database cannot be used: {' '.join(str(error).split())}", wrong=True)
    for path in (settings.DATA_DIR, settings.MEDIA_ROOT, settings.DATA_DIR / "goblin.sqlite3"):
        if os.path.exists(path) and not os.access(path, os.W_OK):
            yield Finding(f"This user may not write to {path}.", wrong=True)


def _check_postgresql() -> Iterator[Finding]:
    # Outside the pool, which reports every failure to connect as a wait that ran out.
    direct = connection.copy("direct")
    del direct.settings_dict["OPTIONS"]["pool"]
    with closing(direct), direct.cursor() as cursor:
        cursor.execute(
            "SELECT current_database(), current_setting('server_encoding'),"
            " has_schema_privilege(current_schema(), 'CREATE')"
        )
        name, encoding, may_create = cursor.fetchone()
    yield Finding(f"The database is {name}, on PostgreSQL.")
    if encoding != "UTF8":
        yield Finding(f"Its encoding is {encoding}. Create it again with --encoding UTF8.", wrong=True)
    if not may_create:
        yield Finding("This user may not create tables in it. Make them its owner.", wrong=True)


def check_mail(recipient: str = "") -> Iterator[Finding]:
    if not mail.is_set_up():
        yield Finding("GOBLIN_SMTP_HOST is not set, so the site sends no mail.", wrong=bool(recipient))
        return
    yield Finding(f"The mail server is {settings.EMAIL_HOST}, on port {settings.EMAIL_PORT}.")
    if bool(settings.EMAIL_HOST_USER) != bool(settings.EMAIL_HOST_PASSWORD):
        yield Finding("Set both GOBLIN_SMTP_USER and GOBLIN_SMTP_PASSWORD, or neither.", wrong=True)
    try:
        with mail.mail_server() as server:
            if recipient:
                validate_email(recipient)
                mail.send(server, recipient, "accounts/mail/trial.txt", {})
    except ValidationError:
        yield Finding(f"{recipient} is not an email address.", wrong=True)
    except mail.MailError as error:
        yield Finding(str(error), wrong=True)
    else:
        if recipient:
            yield Finding(f"It took a message for {recipient}. See that it arrives.")
        else:
            yield Finding("It lets this site in. Add --mail-to ADDRESS to send a trial message.")


def check_campus_sign_in() -> Iterator[Finding]:
    if not campus.provider_name():
        yield Finding("GOBLIN_OIDC_ISSUER is not set, so people sign in with passwords.")
        return
    callback = (settings.SITE_URL or "http://127.0.0.1:8000") + reverse("openid_connect_callback")
    yield Finding(f"The provider must have this redirect address registered: {callback}")
    if not settings.SITE_URL:
        yield Finding("GOBLIN_URL is not set, so that address works only on this computer.")
    provider = CampusProvider(HttpRequest(), "campus")
    try:
        described = provider.openid_config
        yield Finding(f"The provider answers, as {described['issuer']}.")
        if "{tenantid}" in described["issuer"]:
            yield Finding("GOBLIN_OIDC_ISSUER must name your own tenant, by its ID.", wrong=True)
        # Nobody is signing in, so the best answer is that only the made-up code is wrong.
        with suppress(CodeRefused):
            provider.redeem(secrets.token_urlsafe(32), callback, secrets.token_urlsafe(48))
    except (RequestException, ProviderFault) as error:
        yield Finding(cause_of(error), wrong=True)
        return
    yield Finding("It did not object to this site's client ID and secret. Sign in once to be sure.")
    if domains := campus.trusted_domains():
        yield Finding(f"It is trusted for addresses at {', '.join(domains)}.")
    elif "email_verified" not in (described.get("claims_supported") or []):
        yield Finding(
            "It does not list the email_verified claim. Unless it sends that or xms_edov, "
            "no address is confirmed until you set GOBLIN_OIDC_TRUSTED_DOMAINS."
        )
