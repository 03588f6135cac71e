"""What merging two places will do. The preview shows this, and the merge carries it out."""

from dataclasses import dataclass
from functools import cached_property

from accounts.models import User
from battles.models import BattleHero
from characters.heroes import Hero, has_hero, heroes_of
from crystals.amounts import Amounts
from crystals.models import Award
from goblin_site.merging.awards import paid_twice
from goblin_site.merging.work import done_twice
from workshops.models import Attendance, Membership, Role
from workshops.refusals import Refused


@dataclass(frozen=True)
class Plan:
    # The place whose hero stays. The other's rows move to it.
    kept: Membership
    other: Membership
    account: User | None

    @property
    def places(self) -> tuple[Membership, Membership]:
        return self.kept, self.other

    @property
    def name(self) -> str:
        """As the account has it, or else as the roster does."""
        if self.account:
            return next(place.name for place in self.places if place.user == self.account)
        return max(self.places, key=lambda place: bool(place.address)).name

    @property
    def role(self) -> str:
        is_in_charge = any(place.is_facilitator and not place.removed_at for place in self.places)
        return Role.FACILITATOR if is_in_charge else Role.PARTICIPANT

    @cached_property
    def heroes(self) -> dict[int, Hero]:
        return heroes_of(self.places)

    @cached_property
    def paid_twice(self) -> list[Award]:
        return paid_twice(self.kept, self.other)

    @cached_property
    def crystals(self) -> Amounts:
        awards = Award.objects.standing().filter(membership__in=self.places)
        left = awards.exclude(pk__in=[award.pk for award in self.paid_twice])
        return sum((award.amounts for award in left.exclude(chosen_from__in=self.paid_twice)), Amounts())

    @property
    def hero(self) -> Hero | None:
        """As it will be afterwards."""
        return self.hero_of(self.kept)

    def hero_of(self, place: Membership) -> Hero | None:
        """This place's hero as it would be with the crystals of both."""
        hero = self.heroes.get(place.pk)
        return Hero(hero.character, self.crystals) if hero else None

    @property
    def sessions_attended(self) -> int:
        return Attendance.objects.filter(membership__in=self.places).values("session").distinct().count()


def accounts_to_choose_from(first: Membership, second: Membership) -> list[User]:
    """The likeliest first. A facilitator's account is never the one to lose its place."""
    held = [place for place in (first, second) if place.user]
    held = [place for place in held if place.is_facilitator and not place.removed_at] or held
    held.sort(key=lambda place: (not place.removed_at, place.joined_at), reverse=True)
    return [place.user for place in held if place.user]


def heroes_to_choose_from(first: Membership, second: Membership) -> list[Membership]:
    """The places whose hero could stay, the one that has fought most first. One in a battle has to."""
    with_hero = [place for place in (first, second) if has_hero(place)]
    with_hero.sort(key=lambda place: (place.battle_places.count(), bool(place.user_id)), reverse=True)
    return [place for place in with_hero if _running_battle(place)] or with_hero


def plan_merge(
    first: Membership, second: Membership, hero_of: Membership | None = None, account: User | None = None
) -> Plan:
    """Raises Refused if they cannot be merged. A choice that is left out goes the likeliest way."""
    if first == second or first.workshop_id != second.workshop_id or first.erased or second.erased:
        raise Refused("Choose two different people in this workshop.")
    if all(place.user and place.is_facilitator and not place.removed_at for place in (first, second)):
        raise Refused("Both are facilitators. Make one of them a participant first.")
    if (fighting := _running_battle(first)) and _running_battle(second):
        raise Refused(f"Both heroes are in a battle. Close “{fighting.battle}”, and then merge them.")
    for pair in done_twice(first, second):
        # It may be somebody else's, so it must not be joined to words that she can read.
        if withheld := next((piece for piece in pair if piece.is_withheld), None):
            raise Refused(
                f"A facilitator must first move or remove the revoked paper work “{withheld.kind.label}: "
                f"{withheld.topic.title}”."
            )
    accounts, owners = accounts_to_choose_from(first, second), heroes_to_choose_from(first, second)
    if (hero_of and hero_of not in owners) or (account and account not in accounts):
        raise Refused("These places have changed. Look at them again before merging.")
    account = account or next(iter(accounts), None)
    kept = hero_of or next(iter(owners), second if account and second.user == account else first)
    return Plan(first, second, account) if kept == first else Plan(second, first, account)


def _running_battle(place: Membership) -> BattleHero | None:
    """A withdrawn hero counts, since an undo would bring it back."""
    return place.battle_places.filter(battle__closed_at=None).first()
