from workshops.limits import TEXT_LENGTH
from workshops.models.announcements import Addressee, Announcement
from workshops.models.people import (
    FORMER_MEMBER,
    DifferentPeople,
    Invitation,
    Membership,
    MembershipQuerySet,
    OtherAddress,
    Pass,
    PlaceRequest,
    Role,
)
from workshops.models.topics import PLACE_LENGTH, Attendance, Session, Topic, TopicQuerySet
from workshops.models.workshop import Workshop, time_zones, validate_time_zone

__all__ = [
    "Addressee",
    "Announcement",
    "Attendance",
    "DifferentPeople",
    "FORMER_MEMBER",
    "Invitation",
    "Membership",
    "MembershipQuerySet",
    "OtherAddress",
    "PLACE_LENGTH",
    "Pass",
    "PlaceRequest",
    "Role",
    "Session",
    "TEXT_LENGTH",
    "Topic",
    "TopicQuerySet",
    "Workshop",
    "time_zones",
    "validate_time_zone",
]
