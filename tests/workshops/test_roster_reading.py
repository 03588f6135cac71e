import io
import tracemalloc
import zipfile
from contextlib import suppress

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from workshops.archives import MEGABYTE
from workshops.rosters.reading import read_file, read_text
from workshops.rosters.roster import Choices, RosterError

PEOPLE = [("Noël D'Arcy", "noel.darcy@example.edu"), ("Inés Muñoz", "ines.munoz@example.edu")]


def roster(head, row, between="\n"):
    lines = [
        row.format(name=name, email=email, EMAIL=email.upper(), first=name.split()[0], last=name.split()[1])
        for name, email in PEOPLE
    ]
    return head + between.join(lines)


CLEAN = roster("name,email\n", "{name},{email}")
SHAPES = [
    ("Name\tE-mail\n", "{name}\t{EMAIL}"),
    ("name|email\n", "{name}|{email}"),
    ("| Name | Email |\n|---|---|\n", "| {name} | {email} |"),
    ("sep=;\nname;email\n", "{name};{email}"),
    (
        "Email list, autumn;;\nContact:;office@example.edu;\n;;\nE-Mail;FULL NAME;Unit\n",
        " {email} ; {name} ;Law, Arts",
    ),
    ("Surname,Given name,Email address\n", "{last},{first},{email}"),
    ("Vorname;Name;E-Mail-Adresse\n", "{first};{last};{email}"),
    ("Name,Surname,Email\n", "{first},{last},{email}"),
    ("Name,First name,Email\n", "{name},{first},{email}"),
    ("Username,What is your name?,Your email (work),Manager email\n", "u1,{name},{email},boss@example.edu"),
    ("Unit,Wer,Kontakt\n", "Modern Languages,{name},{email}"),
    ("", "{name},{email}"),
    ("", "{email}\t{name}"),
    ("", "{first},{last},{email},History"),
    ("", "{last};{first};{email}"),
    ("Autumn sign-ups\n\n", "17,Modern Languages,{name},mailto:{email}"),
    ("", "{name} {email}"),
    ("", "{name} - {email}"),
    ("", "{name} ({email})"),
    ("", "{email} ({name})"),
    ("", "{email} {name}"),
    ("", "{name} <{email}>"),
    ("", '"{name}" <{email}>', ", "),
    ("To: ", "{name} <{EMAIL}>", "; "),
    ("To: ", "{name}\n <{email}>", ", "),
    ("name,email\n", "{name},{email}", "\nname,email\n"),
    ("name,email,note\n", '{name},{email},"two\nlines"', "\n,,seen\n"),
    ("name,email\n", "\u200b{name}\u00a0,{email}", "\r"),
]


def workbook(*sheets):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        for cells in sheets:
            sheet = book.add_worksheet()
            for place, row in cells.items():
                sheet.write_row(place, row)
    return stream.getvalue()


TABLE = {"B2": ["Sign-ups"], "B4": ["Name", "Email"], "B5": PEOPLE[0], "B7": PEOPLE[1]}


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape[0][:20] + shape[1])
def test_any_usual_shape_gives_the_same_people(shape):
    found = read_text(roster(*shape))
    assert (found.people, found.problems) == (PEOPLE, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_usual_encoding_gives_the_same_people(encoding):
    assert read_file(CLEAN.replace("\n", "\r\n").encode(encoding)).people == PEOPLE


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_an_encoding_that_cannot_be_told_is_noted_and_can_be_chosen(encoding):
    assert "choose another encoding" in read_file(CLEAN.encode(encoding)).notes[0]
    assert read_file(CLEAN.encode(encoding), Choices(encoding=encoding)).people == PEOPLE


@pytest.mark.parametrize(
    "encoding, names",
    [
        ("cp1252", ["Zoë O’Neill", "Émile Šimon", "Søren Åberg"]),
        ("cp1250", ["Łukasz Wałęsa", "Małgorzata Żak"]),
        ("cp1251", ["Мария Иванова", "Сергей Петров"]),
        ("cp932", ["山田 太郎", "さとう はなこ"]),
    ],
)
def test_a_guessed_encoding_keeps_the_names_and_says_that_it_guessed(encoding, names):
    found = read_file("\n".join(f"{name},p{n}@example.edu" for n, name in enumerate(names)).encode(encoding))
    assert [person.name for person in found.people] == names
    assert encoding in found.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "a@example.edu, b@example.edu",
        "Email\na@example.edu\nb@example.edu",
        "name,email,unit\n,a@example.edu,Law\n,b@example.edu,Art",
    ],
)
def test_addresses_alone_are_people_without_names(text):
    assert read_text(text).people == [("", "a@example.edu"), ("", "b@example.edu")]


def test_a_name_with_a_comma_is_kept_as_typed():
    for text in ('"Okafor, Ada",a@example.edu', '"Okafor, Ada" <a@example.edu>', "Okafor, Ada;a@example.edu"):
        assert read_text(text).people == [("Okafor, Ada", "a@example.edu")]


def test_a_repeated_address_is_one_person():
    found = read_text(CLEAN + "\nN. Darcy,NOEL.DARCY@example.edu")
    assert found.people == PEOPLE and found.notes[0].startswith("Line 4: noel.darcy@example.edu is repeated")


@pytest.mark.parametrize(
    "text, problem",
    [
        (CLEAN + "\n\nMei,mei at example.edu", "Line 5: “mei at example.edu” is not a valid email address."),
        (CLEAN + "\nMei Lin,", "Line 4: “Mei Lin” has no email address."),
        (CLEAN + "\nMei,m@example.edu l@example.edu", "Line 4: “m@example.edu l@example.edu” holds more"),
        (CLEAN + f"\n{'M' * 101},m@example.edu", "Line 4: the name"),
        ("Mei,mei.example.edu\nAda,a@example.edu", "Line 1: “mei.example.edu” is not a valid"),
        ("email,name\na@example.edu,Okafor, Ada", "Line 2: there are more cells than headings"),
        ("Ada <a@example.edu>; Mei Lin; Bo <b@example.edu>", "Line 1: “Mei Lin” has no email address."),
        ("Ada <a@example.edu>\nMei <mei.example.edu>", "Line 2: “mei.example.edu” is not a valid"),
        ("Ada <a@example.edu>; Mei Lin;\nBo <b@example.edu>", "Line 1: “Mei Lin” has no email"),
        ("Ada <a@example.edu> History\nBo <b@example.edu>", "Line 1: “History” has no email"),
    ],
)
def test_what_is_wrong_is_named_by_line_and_cause(text, problem):
    [found] = read_text(text).problems
    assert problem in found


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"", "No email address"),
        (b"name,email\n", "No email address"),
        (
            b"Name,Home email,Office email\nAda,a@example.edu,b@example.edu",
            "Line 1: .* could each hold the address",
        ),
        (b"Ada Okafor,Modern Languages,u17@example.edu", "Line 1: .* could each hold the name"),
        (b'name,email\n"Ada,a@example.edu\nMei,m@example.edu\n', "Line 2: a quotation mark"),
        (b"%PDF-1.7 a@example.edu", "not a CSV"),
        (b"\xd0\xcf\x11\xe0", "old XLS"),
        (b"PK\x03\x04broken", "damaged"),
        (b"a" * (5 * MEGABYTE + 1), "larger than 5 MB"),
        (workbook(TABLE, TABLE), "both hold addresses"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(RosterError, match=cause):
        read_file(data)


@pytest.mark.parametrize(
    "head, row", [("name,email\n", "P,p{}@example.edu\n"), ("", "P <p{}@example.edu>; ")]
)
def test_five_thousand_rows_is_the_most(head, row):
    text = head + "".join(map(row.format, range(5000)))
    assert len(read_text(text).people) == 5000
    with pytest.raises(RosterError, match="more than 5,000 rows"):
        read_text(text + row.format("x"))


def test_a_workbook_is_read_from_the_sheet_that_has_addresses_and_names_its_rows():
    found = read_file(workbook({"A1": ["Read me"]}, {**TABLE, "B9": ["Mei", 12]}))
    assert (found.people, found.problems) == (PEOPLE, ["Line 9: “12” is not a valid email address."])


def test_a_text_file_that_excel_left_in_one_column_is_still_split():
    assert (
        read_file(workbook({f"A{n}": [line] for n, line in enumerate(CLEAN.split("\n"), 1)})).people == PEOPLE
    )


def test_a_stray_cell_in_the_far_corner_does_no_harm():
    assert read_file(workbook({**TABLE, "XFD1048576": ["x"]})).people == PEOPLE


def test_a_strict_workbook_with_unsound_styles_is_read():
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(TABLE))) as sound, zipfile.ZipFile(stream, "w") as made:
        for name in sound.namelist():
            part = sound.read(name).replace(b"schemas.openxmlformats.org/", b"purl.oclc.org/ooxml/")
            part = part.replace(b"ml/2006/main", b"ml/main").replace(b"Document/2006/", b"Document/")
            part = part.replace(b"purl.oclc.org/ooxml/package", b"schemas.openxmlformats.org/package")
            made.writestr(name, b"<broken" if name == "xl/styles.xml" else part)
    assert read_file(stream.getvalue()).people == PEOPLE


def with_sheet(xml, understate=False):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(TABLE))) as sound,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as made,
    ):
        for name in sound.namelist():
            made.writestr(name, xml if name.endswith("sheet1.xml") else sound.read(name))
        if understate:
            made.getinfo("xl/worksheets/sheet1.xml").file_size = 100
    return stream.getvalue()


@pytest.mark.parametrize(
    "make, cause",
    [
        (lambda: with_sheet(b" " * 40 * MEGABYTE), "unpacks to more than 30 MB"),
        (lambda: with_sheet(b" " * 40 * MEGABYTE, understate=True), "damaged"),
        (lambda: with_sheet(b"<a>" * 500_000), "damaged"),
        (lambda: with_sheet(b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "damaged"),
        (lambda: with_sheet(b'<a><row><c t="s"><v>99</v></c></row></a>'), "damaged"),
        (lambda: with_sheet(b"<a>" + b"<row><c><v>1</v></c></row>" * 50_000), "more than 5,000 rows"),
    ],
)
def test_a_huge_or_unsound_workbook_is_refused_in_little_memory(make, cause):
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(RosterError, match=cause):
            read_file(data)
        assert tracemalloc.get_traced_memory()[1] < 15 * MEGABYTE
    finally:
        tracemalloc.stop()


PIECES = st.sampled_from(
    [*',;\t|\n"<>()@ \0é', "name", "email", "Surname", "a@example.edu", "Ada Okafor", "To:"]
)


@given(st.lists(PIECES, max_size=40), st.sampled_from(["utf-8", "cp1252", "utf-16-le"]))
def test_any_text_gives_sound_people_or_a_message(pieces, encoding):
    with suppress(RosterError):
        for name, email in read_file("".join(pieces).encode(encoding)).people:
            assert email.count("@") == 1 and name == name.strip() and "\0" not in name + email


SOUND = workbook(TABLE)


@given(st.integers(0, len(SOUND) - 1), st.integers(0, 255))
def test_a_workbook_with_a_changed_byte_gives_the_same_people_or_a_message(place, byte):
    with suppress(RosterError):
        assert read_file(SOUND[:place] + bytes([byte]) + SOUND[place + 1 :]).people == PEOPLE
