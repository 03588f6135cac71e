"""The parts of the benchmarks that can fall behind the site, or pass a fault, without anyone noticing."""

import pytest

from benchmarks import workshop_size
from benchmarks.audit import Found, Write, mail_faults


def test_the_walk_of_a_large_workshop_has_an_address_for_every_route(starter_content):
    wanted = {name for route in workshop_size.workshop_routes() for name in workshop_size.arguments_of(route)}
    assert wanted <= workshop_size.fill(5).arguments.keys()


@pytest.mark.parametrize(
    ("counts", "found"),
    [([0, 0], Found.NOTHING), ([1, 0], Found.HALF_DONE), ([1, 1], Found.WHOLE), ([1, 2], Found.TWICE)],
)
def test_a_write_is_whole_only_if_each_of_its_traces_is_there_once(counts, found):
    assert Write(None, lambda: counts).found() is found


def test_a_second_message_is_excused_only_by_a_sending_that_was_cut_short():
    faults = mail_faults(owed="abc", received="aabb", cut_short="a")
    assert faults == {"mail_lost": 1, "mailed_twice": 1}
