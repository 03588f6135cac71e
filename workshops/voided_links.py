"""What stops working when a facilitator goes, so that people can be warned of it first."""

from typing import NamedTuple

from workshops.invitations import unused_invitations
from workshops.models import Membership
from workshops.passes import valid_passes


class AtStake(NamedTuple):
    place: Membership
    slips: int
    passes: int


def links_at_stake(facilitator: Membership) -> AtStake:
    slips = unused_invitations(facilitator.workshop).count()
    return AtStake(facilitator, slips, valid_passes().filter(issued_by=facilitator).count())
