"""Rosters in the shapes that other systems give them. Everyone in them is a sample person."""

import csv
from pathlib import Path

import pytest

from workshops.rosters.previews import pickers
from workshops.rosters.reading import read_file, read_text
from workshops.rosters.roster import NO_NAMES, Choices, Question, RosterError

EXPORTS = Path(__file__).with_name("exports")
ADA, MEI = ("Ada Okafor", "u1@example.edu"), ("Mei Lin", "u2@example.edu")


def table(head, row, foot=""):
    """Ada and Mei, whose addresses give no hint of their names unless the row uses {own}."""
    rows = [
        row.format(
            name=name,
            first=name.split()[0],
            last=name.split()[1],
            email=email,
            own=name.lower().replace(" ", ".") + "@example.edu",
            boss=boss,
            n=n,
        )
        for n, ((name, email), boss) in enumerate([(ADA, "Pat Quill"), (MEI, "Sam Reed")])
    ]
    return "\n".join(filter(None, [head, *rows, foot]))


@pytest.mark.parametrize("expected", sorted(EXPORTS.glob("*.expected.csv")), ids=lambda path: path.name)
def test_an_export_gives_its_people(expected):
    [export] = set(EXPORTS.glob(expected.name.replace("expected.csv", "*"))) - {expected}
    people = list(map(tuple, csv.reader(expected.read_text("utf-8").splitlines())))[1:]
    found = read_file(export.read_bytes())
    assert (found.people, found.problems) == (people, [])


@pytest.mark.parametrize(
    "shape",
    [
        ("Name,Name (Manager),Email (Manager),Email", "{name},{boss},b{n}@example.edu,{email}"),
        ("ManagerName,EmployeeName,manageremail,WorkEmail", "{boss},{name},b{n}@example.edu,{email}"),
        ("Supervisor first name,Supervisor last name,First,Last,Email", "P{n},Q{n},{first},{last},{email}"),
        ("Faculty name,Name,University email", "{boss},{name},{email}"),
        ("School name,Attendee,Buyer email,Attendee email", "{boss},{name},b{n}@example.edu,{email}"),
        ("Student name,Student email,Instructor name,Instructor email", "{name},{email},{boss},b{n}@a.edu"),
        ("Instructor name,Instructor email", "{name},{email}"),
        ("Contact name,Contact email", "{name},{email}"),
        ("Name,Participant,Email", "Games taster,{name},{email}"),
        ("Name,Surname,Given name,Email", ",{last},{first},{email}"),
        ("Preferred name,First name,Last name,Email", "{first},{first},{last},{email}"),
        ("Preferred name,Last name,Email", "{first},{last},{email}"),
        ("Preferred first name,Legal first name,Last name,Email", ",{first},{last},{email}"),
        ("Name (Last),Name (First),Email", "{last},{first},{email}"),
        ("Given name(s),Surname / family name,Email", "{first},{last},{email}"),
        ("userPrincipalName,displayName,surname,mail,givenName", "x{n}@a.edu,{name},{last},{email},{first}"),
        ("First Name,Last Name,Organization Name,E-mail 1 - Value", "{first},{last},{boss},{email}"),
        ("Timestamp,Email Address,Your name as it should appear on a badge", "1/9/26,{email},{name}"),
        ("First name,Surname,ID number,Institution,Email address", "{first},{last},,{boss},{email}"),
        ("Name,Email", "{name},Someone <{email}>"),
        ("Name,Email,Major", "{name},{email},{boss}"),
        ("Username,Last Name,First Name,End-of-Line Indicator", "#{email},{last},{first},#"),
        ("Registration First Name,Registration Last Name,Registration Email", "{first},{last},{email}"),
        ("Name,Email", "{name},{email}", "Class average,\nTotal: 2,\n2 participants\nExported on 1 May"),
        ("Name,Email", "{name},{email}", "Test Student,test@example.edu"),
        ("Student,ID,Email\n,,,Manual Posting\nPoints Possible,,,10", "{name},{n},{email}"),
        ("Organizer,pat@example.edu\nName,Email", "{name},{email}"),
        ("Name,Email", "{name},{email}", "\nWaiting list\nName,Email\nSam Reed,sam@example.edu"),
        ("Name,Email", "{name},{email}", "\n3. Polls\nQuestion,Answer\nWhich game,Chess"),
        ("Topic,Host name,Host email\nGames,Pat Quill,pat@example.edu\n\nName,Email", "{name},{email}"),
        (
            "Attendee Report\nHost Details\n"
            "Attended,User Name (Original Name),Email\nYes,Pat,pat@example.edu\n"
            "Attendee Details\nAttended,User Name (Original Name),First Name,Last Name,Email",
            "Yes,{name},{first},{last},{email}",
        ),
        (
            "StartDate,RecipientEmail,Q1,Q2\nStart Date,Recipient Email,Your name,Your email\n"
            '"{""ImportId"":""startDate""}","{""ImportId"":""recipientEmail""}","{""ImportId"":""QID1""}",x',
            "2026-09-01,,{name},{email}",
        ),
        ("Name,Email", "{name},{email}", "\nSummary\nRegistered,2\nAttended,1"),
        ("Name,Email", "{name},{email}", "\nFacilitators\nName,Email\nPat Quill,pat@example.edu"),
        ("Name,Email", "{name},{email}", "\nName,Email,Room\nA,a@a.edu,1\nB,b@a.edu,2\nC,c@a.edu,3"),
        ("", "Group {n}\nName,Email\n{name},{email}\n"),
        ("Participants", "{name}\n{email}\n"),
        ("", "{email}\n{name}"),
        ("", "Name: {name}\nEmail: {email}\n"),
        ("", "From: {name} [mailto:{email}]", "Sent: Tuesday\nSubject: Games\n\nDear all,\nPat Quill"),
        ("", "An: {name} <{email}>", "Betreff: Spiele, Teil 2"),
        ("", "=?UTF-8?Q?{first}_{last}?= <{email}>,"),
    ],
    ids=lambda shape: (shape[0] + shape[-1])[:50],
)
def test_what_is_plain_is_read_unasked(shape):
    found = read_text(table(*shape))
    assert (found.people, found.problems) == ([ADA, MEI], [])


@pytest.mark.parametrize(
    ("head", "row", "about", "named"),
    [
        ("Name,Manager email", "{name},b{n}@example.edu", "address", "Manager email"),
        ("Name,Department email", "{name},b{n}@example.edu", "address", "Department email"),
        ("Student,Instructor email", "{name},b{n}@example.edu", "address", "Instructor email"),
        ("Name,Username,Contact email", "{name},{email},b{n}@example.edu", "address", "Username.*Contact"),
        ("Student,Instructor,Email", "{name},{boss},{email}", "name", "Student.*Instructor"),
        ("Contact name,Email", "{boss},{email}", "name", "Contact name"),
        ("Etunimi,Last name,Email", "{first},{last},{email}", "name", "Etunimi.*Last name"),
        ("Name,,Email", "{first},{last},{email}", "name", "Name.*Okafor"),
        ("Name,Sukunimi,Email", "{first},{last},{own}", "name", "Name.*Sukunimi"),
        ("Nome,Email,Familia", "{first},{first}@example.edu,{last}", "name", "Nome.*Familia"),
        ("Llinach,Email,ID,Name", "{last},{email},{n},{first}", "name", "Llinach.*Name"),
        ("Name,Email,Sukunimi", "Dr {first},{email},{last}", "name", "Name.*Sukunimi"),
        ("Name,Email,Etunimi", "van {last},{email},{first}", "name", "Name.*Etunimi"),
        ("Nome,Email,Apelido", "{first} Maria,{own},{last}", "name", "Nome.*Apelido"),
        ("Nome,Email,Apelido", "{first} Maria,{first}@example.edu,{last}", "name", "Nome.*Apelido"),
        ("Name,Email,Familia", "{first},{first}.silva@example.edu,silva", "name", "Name.*Familia"),
        ("Name,Email,Familia", "{first},{first}.silva@example.edu,Silva", "name", "Name.*Familia"),
        ("Name,Email,Nimi", "{first},{email},{name}", "name", "Name.*Nimi"),
        ("First name,Email,Last name for the workshop badge", "{first},{email},{last}", "name", "badge"),
        ("Email,Surname", "{first} <{email}>,{last}", "name", "Email.*Surname"),
        ("Email,Sukunimi", "{first} <{email}>,{last}", "name", "Email.*Sukunimi"),
        ("Nimi,Esihenkilö,Esihenkilön sähköposti", "{boss},{name},{own}", "name", "Nimi.*Esihenkilö"),
        ("Nombre completo,Correo del jefe", "{boss},{own}", "address", "Correo del jefe"),
        ("Field,Email", "{boss},{email}", "name", "Field"),
        ("", "{first},{last},{last}{n}@example.edu", "name", "Ada.*Okafor"),
    ],
)
def test_what_is_not_plain_is_asked_by_its_columns(head, row, about, named):
    with pytest.raises(Question, match=named) as asked:
        read_text(table(head, row))
    assert asked.value.about == about


def test_the_senders_choice_settles_it():
    text = table("A,B,C,D", "{last},{first},{email},b{n}@example.edu")
    assert read_text(text, Choices(address="3", name="b", last_name="A")).people == [ADA, MEI]
    assert read_text(text, Choices(address="4", name=NO_NAMES)).people[0] == ("", "b0@example.edu")
    with pytest.raises(RosterError, match="no column “E”. The columns are “A”, “B”"):
        read_text(text, Choices(address="3", name="E"))


@pytest.mark.parametrize("head", ["Name,Email", "Campus name,Email"])
def test_one_value_on_every_row_is_no_name(head):
    assert [name for name, _ in read_text(table(head, "North Campus,{email}")).people] == ["", ""]


def test_a_whole_name_stands_in_where_its_halves_are_empty():
    text = "Full name,First,Last,Email\nAda Okafor,,,u1@example.edu\n,Mei,Lin,u2@example.edu"
    assert read_text(text).people == [ADA, MEI]


@pytest.mark.parametrize(
    ("head", "parts"),
    [
        ("Nombre,Primer apellido,Segundo apellido", "Inés,Muñoz,Vega"),
        ("Nombre,Apellido 1,Apellido 2", "Inés,Muñoz,Vega"),
        ("Nombre,Apellido,2do Apellido", "Inés,Muñoz,Vega"),
        ("Voornaam,Voorvoegsel,Achternaam", "Anke,van der,Berg"),
    ],
)
def test_a_middle_name_and_a_second_surname_are_kept(head, parts):
    found = read_text(f"{head},Correo\n{parts},a@example.edu")
    assert (found.people, found.notes) == ([(parts.replace(",", " "), "a@example.edu")], [])
    assert [each.value for each in pickers(found, Choices())][1:] == ["1", "3" if "van" in parts else "2"]


def test_a_column_that_is_left_out_from_between_two_halves_is_named():
    found = read_text(table("Vorname,Weitere Vornamen,Nachname,E-Mail", "{first},Maria,{last},{email}"))
    assert found.people == [ADA, MEI] and "“Weitere Vornamen” is left out" in found.notes[0]


def test_a_half_that_stands_with_the_address_can_be_chosen():
    text = table("Email,Surname", "{first} <{email}>,{last}")
    assert read_text(text, Choices(name="Email", last_name="Surname")).people == [ADA, MEI]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ((EXPORTS / "brightspace-missing-email.csv").read_text("utf-8"), "José Núñez"),
        ((EXPORTS / "outlook-unresolved-quoted.txt").read_text("utf-8"), "Núñez, José"),
        (table("Name,Email,Role", "{name},{email},Student", "Sam Reed,,Student"), "Sam Reed"),
        (table("Name,Email", "{name},{email}", "Sum Yee,"), "Sum Yee"),
        (table("Name,Email", "{name},{email}", "\nSam Reed,\nName,Email"), "Sam Reed"),
        (table("Last name,First name,Email\nDate,Sam,", "{last},{first},{email}"), "Sam Date"),
        (table("Sam Reed,Student,", "{name},Teacher,{own}"), "Sam Reed"),
        (table("Sam Reed,", "{name},{email}"), "Sam Reed"),
        (table("Sam Reed", "{name} <{email}>"), "Sam Reed"),
        (table("Sam Reed", "{name}\n{email}"), "Sam Reed"),
        ("Ada Okafor <u1@example.edu>, Sam Reed, Mei Lin <u2@example.edu>", "Sam Reed"),
    ],
    ids=range(11),
)
def test_a_person_who_lacks_an_address_is_a_problem(text, name):
    found = read_text(text)
    assert [problem.partition(": ")[2] for problem in found.problems] == [f"“{name}” has no email address."]
    assert not [person for person in found.people if name in person.name]


@pytest.mark.parametrize(
    ("export", "notes"),
    [
        ("canvas-test-student.csv", ["Line 2: “Points Possible”", "Line 6: “Student, Test”"]),
        ("teams-attendance.csv", ["Lines 1 to 6", "Lines 12 to 16"]),
        ("outlook-headers.txt", ["Line 2: “Sent:", "Line 4: “Subject:"]),
    ],
)
def test_what_is_skipped_is_noted(export, notes):
    found = read_file((EXPORTS / export).read_bytes()).notes
    assert [note[: len(start)] for note, start in zip(found, notes, strict=True)] == notes


def test_a_vcard_gets_one_message():
    with pytest.raises(RosterError, match="vCard.*CSV"):
        read_file((EXPORTS / "vcard.vcf").read_bytes())


@pytest.mark.parametrize("head", ["Nome,Apelido,Email", "Name,Second Name,Email", "Name,Příjmení,Email"])
def test_half_a_name_under_an_unknown_heading_is_not_dropped(head):
    text = table(head, "{first},{last},{email}")
    with pytest.raises(Question, match="column 1.*column 2.*half of it"):
        read_text(text)
    assert read_text(text, Choices(name="1", last_name="2")).people == [ADA, MEI]


def test_a_list_of_bookings_does_not_invite_the_staff_unasked():
    head = "Customer Name,Customer Email,Staff Name,Staff Email"
    text = table(head, "{name},{email},{boss},staff{n}@example.edu")
    with pytest.raises(Question, match="Customer Email.*Staff Email"):
        read_text(text)
    with pytest.raises(Question, match="Customer Name.*Staff Name"):
        read_text(text, Choices(address="Customer Email"))
    assert read_text(text, Choices(address="Customer Email", name="Customer Name")).people == [ADA, MEI]


def test_a_second_address_alone_does_not_put_the_staff_in_doubt():
    text = table("Staff Name,Staff Email,Alternate Email", "{name},{email},other{n}@example.org")
    assert read_text(text).people == [ADA, MEI]


@pytest.mark.parametrize("nothing", ["NULL", "N/A", "#N/A", "-", "."])
def test_a_systems_word_for_nothing_is_no_part_of_a_name(nothing):
    text = table("first_name,middle_name,last_name,email", f"{{first}},{nothing},{{last}},{{email}}")
    assert read_text(text + "\nJo,,Na,u3@example.edu").people == [ADA, MEI, ("Jo Na", "u3@example.edu")]


def test_names_that_stand_with_their_addresses_need_no_question():
    text = table("Name\tAttendance\tResponse", "{name} <{email}>\t{boss}\t{first}")
    assert read_text(text).people == [ADA, MEI]


def test_an_unknown_column_is_named_where_no_address_confirms_the_name():
    found = read_text(table("Name,Soyad,Email", "{first} Maria,{last},u{n}@example.edu"))
    assert "“Soyad” is left out" in found.notes[0]


def test_a_numbered_heading_may_be_in_capitals():
    assert read_text(table("NAME,EMAIL,NAME2", ",{email},{name}")).people == [ADA, MEI]
