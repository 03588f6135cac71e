"""Choosing a roster's columns, rows, sheet and encoding, in the preview and with the command's flags."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from tests.workshops.test_inviting import signed_in
from tests.workshops.test_roster_reading import TABLE, workbook
from workshops.invitations import unused_invitations

UNCLEAR = (
    "Etunimi,Sukunimi,Home email,Office email\n"
    "Zoë,Reed,h1@example.org,u1@example.edu\n"
    "Mei,Lin,h2@example.org,u2@example.edu\n"
    "Test,Student,h3@example.org,u3@example.edu\n"
)


@pytest.fixture
def desk(cast):
    class Desk:
        client = signed_in(cast.facilitator.user)

        def upload(self, data):
            return self.post("roster_preview", {"file": SimpleUploadedFile("a.csv", data)})

        def send(self, route="roster_preview", **changes):
            shown = self.page.context
            form = {name: shown[name] for name in ("people", "shown", "source")}
            form |= {picker.field: picker.value for picker in shown["pickers"]}
            form["row"] = [row.key for row in shown["rows"] if row.is_ticked]
            return self.post(route, form | changes)

        def post(self, route, form):
            self.page = self.client.post(reverse(route, args=[cast.workshop.pk]), form)
            return self.page.text

        def invited(self):
            return list(
                unused_invitations(cast.workshop).order_by("id").values_list("membership__name", "email")
            )

    return Desk()


def test_the_preview_asks_and_keeps_the_file_and_the_ticks_while_columns_are_chosen(desk):
    page = desk.upload(UNCLEAR.encode())
    assert "could each hold the address" in page and "h2@example.org" in page and "data-adds" not in page
    assert "could each hold the name" in desk.send(address="3")
    assert "Add 2 people" in desk.send(name="1", last_name="2")
    desk.send(row=["2.1", "4.1"], address="4")
    desk.send("roster_import")
    assert desk.invited() == [("Zoë Reed", "u1@example.edu"), ("Test Student", "u3@example.edu")]


def test_a_choice_that_was_not_previewed_adds_nobody(desk):
    desk.upload(b"Name,Email,Manager email\nMei Lin,u2@example.edu,boss@example.edu")
    assert "Nobody was added yet" in desk.send("roster_import", address="3")
    assert desk.invited() == []


def test_another_encoding_can_be_chosen(desk):
    page = desk.upload("Name,Email\nZoë Reed,u1@example.edu".encode("mac_roman"))
    assert "is not Unicode" in page and "Zoë" not in page
    assert "Zoë Reed" in desk.send(encoding="mac_roman")


def test_a_sheet_can_be_chosen(desk):
    other = {"A1": ["Email", "Name"], "A2": ["u2@example.edu", "Mei Lin"]}
    assert "both hold addresses" in desk.upload(workbook(TABLE, other))
    assert "Add 2 people" in desk.send(sheet="Sheet1")
    desk.send(sheet="Sheet2")
    desk.send("roster_import")
    assert desk.invited() == [("Mei Lin", "u2@example.edu")]


def test_rows_too_far_down_to_tick_are_added(desk, monkeypatch):
    monkeypatch.setattr("workshops.views.rosters.ROWS_SHOWN", 1)
    desk.upload(b"a@example.edu\nb@example.edu")
    desk.send("roster_import", row=[])
    assert desk.invited() == [("B", "b@example.edu")]


@pytest.fixture
def run(tmp_path, capfdbinary):
    def run(flags, text=UNCLEAR):
        (tmp_path / "a.csv").write_bytes(text.encode("cp850"))
        call_command("import_roster", tmp_path / "a.csv", "--dry-run", "--encoding", "cp850", *flags.split())
        return capfdbinary.readouterr().out.decode().splitlines()[1:]

    return run


def test_the_command_has_a_flag_for_each_choice(run):
    columns = "--email-column 4 --first-name-column Etunimi --last-name-column sukunimi"
    assert run(columns) == ["Zoë Reed,u1@example.edu", "Mei Lin,u2@example.edu"]
    assert run(f"{columns} --skip 2 --skip U2@example.edu --keep 4") == ["Test Student,u3@example.edu"]
    assert run("--email-column 3 --no-names")[0] == ",h1@example.org"
    assert run("--skip 3", "Name,Email\nMei Lin,a@example.edu\nSam Reed,") == ["Mei Lin,a@example.edu"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "“Home email”.*“Office email”.*--email-column"),
        ("--email-column 3", "“Etunimi”.*--name-column"),
        ("--email-column 9", "no column “9”"),
        ("--last-name-column 2", "needs --first-name-column"),
        ("--email-column 3 --no-names --skip 40", "No row has"),
        ("--encoding klingon", "no encoding “klingon”"),
    ],
)
def test_the_command_says_what_it_needs(run, flags, message):
    with pytest.raises(CommandError, match=message):
        run(flags)
