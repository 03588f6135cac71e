"""The command that tries a site's settings."""

import socket
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.accounts.provider import SECRET, provider
from tests.accounts.smtp import smtp
from tests.goblin_site.shell import Shell

__all__ = ["provider", "smtp"]


def check(*flags):
    printed = StringIO()
    try:
        call_command("check_setup", *flags, stdout=printed)
    except CommandError:
        assert "WRONG" in printed.getvalue()
    else:
        assert "WRONG" not in printed.getvalue()
    return printed.getvalue()


def test_a_laptop_with_no_settings_has_nothing_wrong(db):
    printed = check()
    assert "tables are up to date" in printed and "Nothing was found to be wrong" in printed


def test_right_settings_pass_and_mail_is_sent_only_when_asked(provider, smtp, settings):
    settings.SITE_URL = "https://goblin.example.edu"
    printed = check()
    assert "https://goblin.example.edu/sign-in/campus/callback/" in printed
    assert "GOBLIN_OIDC_TRUSTED_DOMAINS" in printed and "WRONG" not in printed and not smtp.messages
    assert "WRONG" not in check("--mail-to", "ada@example.edu")
    assert [message["To"] for message in smtp.messages] == ["ada@example.edu"]


def test_every_fault_is_named_in_one_run_without_secrets(provider, smtp, settings):
    settings.EMAIL_HOST_PASSWORD, provider.secret = "mistyped", "another"
    provider.described["issuer"] = "https://id.example.edu/{tenantid}/v2.0"
    printed = check()
    assert "WRONG: The mail server refused this site's user name or password" in printed
    assert "WRONG: GOBLIN_OIDC_ISSUER must name your own tenant" in printed
    assert "WRONG: The provider refused this site" in printed
    assert SECRET not in printed and "mistyped" not in printed


@pytest.mark.parametrize(
    "address, cause", [("gone@example.edu", "refused this address"), ("ada", "is not an")]
)
def test_a_trial_message_that_cannot_go_is_a_fault(db, smtp, address, cause):
    assert cause in check("--mail-to", address).partition("WRONG")[2]


def test_a_database_that_is_down_is_named_and_the_other_checks_still_run(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"postgres://goblin:hidden@127.0.0.1:{closed.getsockname()[1]}/goblin"
        result = Shell(tmp_path, address).run("check_setup")
    assert result.returncode == 1
    assert "WRONG: The database cannot be used: connection" in result.stdout
    assert "Campus sign-in" in result.stdout and "hidden" not in result.stdout + result.stderr
