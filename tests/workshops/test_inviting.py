import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from tests.accounts.factories import PASSWORD
from tests.accounts.visits import link_in, signed_in, told, who
from workshops.invitations import mail_invitations, unsent_invitations, unused_invitations
from workshops.members import remove_member

ROSTER = "name,email\nInés Muñoz,ines@example.edu\nAda Okafor,ada@example.edu\n"


@pytest.fixture
def desk(cast):
    return signed_in(cast.facilitator.user)


@pytest.fixture
def bring_in(cast, desk):
    def bring_in(text=ROSTER, **choices):
        preview = desk.post(reverse("roster_preview", args=[cast.workshop.pk]), {"text": text})
        form = {"people": preview.context["people"], **choices}
        return desk.post(reverse("roster_import", args=[cast.workshop.pk]), form)

    return bring_in


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "roster.csv"
    path.write_bytes(ROSTER.replace(",", ";").encode("cp1252"))
    return path


def test_the_preview_saves_nothing_and_names_wrong_lines(cast, desk):
    upload = SimpleUploadedFile("a.csv", (ROSTER + "Mei,mei\n").encode())
    page = desk.post(reverse("roster_preview", args=[cast.workshop.pk]), {"file": upload}).text
    assert "Inés Muñoz" in page and "Line 4: “mei” is not a valid" in page
    assert not unused_invitations(cast.workshop).exists()


def test_a_refused_list_is_still_in_the_form(cast, desk):
    page = desk.post(reverse("roster_preview", args=[cast.workshop.pk]), {"text": "Only Names"}).text
    assert "No email address" in page and "Only Names</textarea>" in page


def test_importing_twice_adds_nobody_even_after_joining_under_another_address(cast, bring_in):
    assert "2 people added" in told(bring_in())
    ines, ada = unused_invitations(cast.workshop).order_by("id")
    Client().post(ines.path, {"name": "Inés", "email": "home@example.org", "password": PASSWORD})
    remove_member(ada.membership)
    bring_in(ROSTER + f"Someone,{cast.participant.user.email.upper()}")
    assert cast.workshop.memberships.count() == 5


def test_importing_an_accounts_address_links_nothing_to_it(cast, bring_in):
    bring_in(cast.admin.email)
    assert not cast.admin.memberships.exists()
    assert "@" not in unused_invitations(cast.workshop).get().membership.name


def test_without_mail_each_person_has_a_slip(cast, desk, bring_in):
    bring_in()
    page = desk.get(reverse("invitation_slips", args=[cast.workshop.pk])).text
    invitations = unused_invitations(cast.workshop)
    assert [(each.path in page, each.mail_token in page) for each in invitations] == [(True, False)] * 2


def test_only_the_mailed_link_confirms_the_address(cast, bring_in, smtp):
    bring_in(mail="on")
    assert [message["To"] for message in smtp.messages] == ["ines@example.edu", "ada@example.edu"]
    assert "Hello Inés Muñoz" in smtp.messages[0].get_content()
    shown = unused_invitations(cast.workshop).get(email="ada@example.edu").path
    for path, email, confirmed in (
        (link_in(smtp.messages[0].get_content()), "ines@example.edu", True),
        (shown, "ada@example.edu", False),
    ):
        client = Client()
        client.post(path, {"name": "Someone", "email": email, "password": PASSWORD})
        assert who(client).email_confirmed == confirmed


def test_a_mail_server_that_is_down_loses_nothing(cast, desk, bring_in, smtp):
    smtp.stop()
    assert "2 not sent. The mail server could not be reached." in told(bring_in(mail="on"))
    assert desk.get(reverse("workshop_people", args=[cast.workshop.pk])).text.count("Mail failed") == 2
    smtp.start()
    for _ in range(2):
        desk.post(reverse("send_invitations", args=[cast.workshop.pk]))
    assert len(smtp.messages) == 2


def test_one_refused_address_holds_up_nobody_else(cast, bring_in, smtp):
    assert "1 invitation sent. 1 not sent." in told(bring_in("gone@example.edu\nada@example.edu", mail="on"))
    assert unsent_invitations(cast.workshop).get().mail_error == "The mail server refused this address."


def test_a_long_list_goes_in_batches(cast, bring_in, smtp):
    bring_in()
    delivery = mail_invitations(unused_invitations(cast.workshop), cast.facilitator, str, seconds=-1)
    assert (delivery.sent, delivery.unsent) == (1, 1)


def test_a_workshops_name_cannot_add_a_mail_header(cast, bring_in, smtp):
    cast.workshop.name = "Spring\r\nBcc: x@example.org"
    cast.workshop.save()
    bring_in(mail="on")
    assert [message["Bcc"] for message in smtp.messages] == [None, None]


def test_a_dry_run_prints_utf8_csv_without_a_database(file, capfdbinary):
    call_command("import_roster", file, "--dry-run")
    assert capfdbinary.readouterr().out == ROSTER.encode()


def test_the_command_imports_once_and_mails(cast, file, smtp, settings, capsys):
    settings.SITE_URL = "https://goblin.example.edu"
    for _ in range(2):
        call_command("import_roster", file, "--workshop", cast.workshop.code.lower())
    assert capsys.readouterr().out.endswith("Added 0. Already known: 2.\n")
    assert ["https://goblin.example.edu/invitation/" in mail.get_content() for mail in smtp.messages] == [
        True
    ] * 2


def test_one_wrong_line_stops_the_command(cast, file):
    file.write_text(ROSTER + "Mei,mei\n", encoding="utf-8")
    with pytest.raises(CommandError, match="Line 4"):
        call_command("import_roster", file, "--workshop", cast.workshop.code)
    assert not unused_invitations(cast.workshop).exists()


def test_someone_removed_is_not_given_an_invitation_that_they_could_never_use(cast, desk):
    remove_member(cast.classmate)
    form = {"name": "Again", "email": cast.classmate.user.email, "role": "participant"}
    assert "Bring them back" in desk.post(reverse("invite_person", args=[cast.workshop.pk]), form).text
    assert not unused_invitations(cast.workshop).exists()


def test_a_corrected_address_ends_the_mailed_link_and_keeps_the_slip(cast, desk, bring_in, smtp, client):
    bring_in(mail="on")
    ines, ada = unused_invitations(cast.workshop).order_by("id")
    page = reverse("workshop_member", args=[cast.workshop.pk, ines.membership_id])
    refused = desk.post(page, {"name": "Inés", "email": ada.email}).text
    assert "Ada Okafor has this address already" in refused and f'value="{ada.email}"' in refused
    desk.post(page, {"name": "Inés", "email": "Right@example.edu"})
    assert client.get(link_in(smtp.messages[0].get_content())).status_code == 404
    assert client.get(ines.path).status_code == 200
    assert unsent_invitations(cast.workshop).get().email == "right@example.edu"
