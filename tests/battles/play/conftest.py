import pytest

from tests.battles.playing import Hand, start


@pytest.fixture
def battle(cast):
    return start(cast)


@pytest.fixture
def console(cast, battle):
    return Hand(cast.facilitator, battle)


@pytest.fixture
def ash(cast, battle):
    return Hand(cast.participant, battle)


@pytest.fixture
def birch(cast, battle):
    return Hand(cast.classmate, battle)
