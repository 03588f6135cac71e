import pytest

from tests.workshops.factories import WorkshopFactory
from workshops.doubles import Sign, likely_doubles, tell_apart
from workshops.members import add_place, remove_member


@pytest.fixture
def listed(db):
    return add_place(WorkshopFactory(), "Inés María Muñoz", "ines.munoz@example.edu")


@pytest.mark.parametrize(
    ("name", "address", "sign"),
    [
        ("Dr MUNOZ, Ines Maria", "", Sign.NAME),
        ("Inés María Muñoz", "imm@example.org", Sign.NAME),
        ("Nessie", "ines_munoz+games@example.org", Sign.SECOND_ADDRESS),
        ("Ines", "", Sign.WALK_IN),
        ("Ines M.", "", Sign.WALK_IN),
        ("I. Muñoz", "", Sign.WALK_IN),
        ("Inez Maria Munos", "", Sign.WALK_IN),
        ("Ines Okafor", "", None),
        ("Pablo Muñoz", "", None),
        ("Ines", "ines@example.org", None),
        ("???", "", None),
    ],
)
def test_who_is_pointed_out(listed, name, address, sign):
    other = add_place(listed.workshop, name, address)
    assert likely_doubles(listed.workshop) == ([(listed, other, sign)] if sign else [])


@pytest.mark.parametrize("settle", [tell_apart, lambda walk_in, _: remove_member(walk_in)])
def test_a_pair_that_is_settled_is_not_pointed_out_again(listed, settle):
    settle(add_place(listed.workshop, "Ines"), listed)
    assert likely_doubles(listed.workshop) == []
