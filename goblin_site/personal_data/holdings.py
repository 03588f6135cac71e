"""Every kind of row that points at a person, and what merging, deletion and the download do with it.

A model that points at a membership or an account, or hangs from a row that does, needs a line here. The
line is enough: the three read this table. tests/goblin_site/test_holdings.py fails for any that is missing.
"""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet

from accounts.models import User
from workshops.models import Membership


@dataclass(frozen=True)
class Holding:
    # "app.Model.field", or a path to the person such as "app.Model.submission__membership".
    link: str
    moves_on_merge: bool
    goes_on_deletion: bool
    # Its name in the download. Without columns, download.py writes that section itself.
    section: str = ""
    columns: tuple[str, ...] = ()
    # The other fields of a unique constraint. Where both places have such a row, the kept place's stays.
    once_per: tuple[str, ...] = ()

    @property
    def model(self) -> type[Model]:
        return apps.get_model(self.link.rpartition(".")[0])

    @property
    def path(self) -> str:
        return self.link.rpartition(".")[2]

    @property
    def holder(self) -> type[Model]:
        """Membership or User."""
        model: Any = self.model
        for name in self.path.split("__"):
            model = model._meta.get_field(name).related_model
        return model

    def rows_of(self, person: Membership | User) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.path: person})


def own(link: str, section: str, *columns: str, once_per: tuple[str, ...] = ()) -> Holding:
    """The person's words or doings. They are downloaded, follow a merge and go with the account."""
    return Holding(link, True, True, section, columns, once_per)


def kept(link: str, section: str, *columns: str, once_per: tuple[str, ...] = ()) -> Holding:
    """Their part in what others did too. It is downloaded, follows a merge and stays without their name."""
    return Holding(link, True, False, section, columns, once_per)


def mention(link: str) -> Holding:
    """Someone else's row, which only says that this person acted on it. It follows a merge and stays."""
    return Holding(link, True, False)


def passing(link: str) -> Holding:
    """A key or a passing state, with no words of theirs. It ends with the place or the account."""
    return Holding(link, False, True)


HOLDINGS = [
    # accounts
    passing("accounts.SignInLink.user"),
    passing("accounts.Letter.user"),
    passing("accounts.Letter.invitation__membership"),
    passing("accounts.User_groups.user"),
    passing("accounts.User_user_permissions.user"),
    own("account.EmailAddress.user", "campus_addresses", "email", "verified"),
    passing("account.EmailConfirmation.email_address__user"),
    own("socialaccount.SocialAccount.user", "campus_sign_ins", "uid", "extra_data", "last_login"),
    passing("socialaccount.SocialToken.account__user"),
    # Other people's names are left out.
    own("admin.LogEntry.user", "admin_changes", "action_time", "content_type__model"),
    # workshops
    kept("workshops.Membership.user", "workshops"),
    own("workshops.PlaceRequest.user", "places_asked_for", "membership__workshop__name", "asked_at"),
    passing("workshops.PlaceRequest.membership"),
    own("workshops.Invitation.membership", "invitations", "email", "mailed_at"),
    own("workshops.OtherAddress.membership", "other_addresses", "email", once_per=("email",)),
    own("workshops.Announcement.author", "announcements", "text", "posted_at"),
    passing("workshops.Addressee.announcement__author"),
    own(
        "workshops.Addressee.membership", "messages_to_you", "announcement__text", once_per=("announcement",)
    ),
    passing("workshops.DifferentPeople.first"),
    passing("workshops.DifferentPeople.second"),
    passing("workshops.Pass.membership"),
    passing("workshops.Pass.issued_by"),
    kept("workshops.Attendance.membership", "attended", once_per=("session",)),
    # crystals
    kept("crystals.Award.membership", "crystals"),
    kept("crystals.Award.given_by", "crystals_given"),
    mention("crystals.Award.revoked_by"),
    own("crystals.Submission.membership", "work"),
    mention("crystals.Submission.entered_by"),
    kept("crystals.Submission.reviewed_by", "feedback_given"),
    own("crystals.Round.submission__membership", "earlier_rounds", "title", "url", "text", "feedback"),
    kept("crystals.Round.reviewed_by", "earlier_feedback_given", "feedback", "reviewed_at"),
    own("crystals.Comment.membership", "comments", "text", "hidden", "created_at"),
    own("crystals.Reply.submission__membership", "replies_to_feedback", "feedback", "text", "created_at"),
    own("crystals.SurveyTaken.membership", "surveys_taken", "survey", once_per=("survey",)),
    own("crystals.Draft.membership", "drafts"),
    # characters
    kept("characters.Character.membership", "character"),
    # battles
    kept("battles.BattleHero.membership", "battles"),
    mention("battles.Battle.practice_of"),
    own(
        "battles.Rethink.membership",
        "second_chances",
        "battle__name",
        "text",
        "created_at",
        once_per=("battle",),
    ),
    # discussions
    own(
        "discussions.Answer.membership",
        "answers",
        "asking__text",
        "asking__options",
        "text",
        "choice",
        once_per=("asking",),
    ),
    own("discussions.Vote.membership", "upvotes", "answer__asking__text", once_per=("answer",)),
    # runner
    own("runner.Seat.membership", "parties", "party__name", once_per=("workshop",)),
    # tabletop
    kept("tabletop.Table.host", "card_games"),
    kept("tabletop.Seat.user", "card_games"),
]


def holdings_of(person: Membership | User) -> list[Holding]:
    return [holding for holding in HOLDINGS if isinstance(person, holding.holder)]
