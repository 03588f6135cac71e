"""Add a checked campaign file to the site. Rows are only ever added, never changed."""

from collections.abc import Collection
from itertools import count

import msgspec
from django.db import IntegrityError, transaction

from battles.models import Foe
from campaigns.matching import Match, match_with_site, plain_name
from campaigns.models import Campaign
from campaigns.reading import CampaignFile
from characters.art import keep_artwork
from characters.models.content import NAME_LENGTH, SKILL_FIELDS, Content


def import_campaign(file: CampaignFile, copies: Collection[str]) -> Campaign:
    """`copies` holds the `field` of each clash to add as a copy. For the others the site's own is used."""
    try:
        with transaction.atomic():
            campaign = Campaign.objects.create(
                title=file.contents.title,
                topics=msgspec.to_builtins(file.contents.topics),
                digest=file.digest,
            )
            _add_cards(campaign, file, copies)
    except IntegrityError:
        return Campaign.objects.get(digest=file.digest)
    return campaign


def _add_cards(campaign: Campaign, file: CampaignFile, copies: Collection[str]) -> None:
    matches = match_with_site(file)
    skills = {match.key: match for match in matches if match.outline is None}

    def row_for(match: Match) -> Content:
        if match.is_same or (match.is_clash and match.can_keep and match.field not in copies):
            return match.own
        row = match.incoming
        if row.pk is None:
            if match.is_clash:
                row.name = _free_name(row)
            if match.outline:
                for field in SKILL_FIELDS:
                    if key := getattr(match.outline, field):
                        setattr(row, field, row_for(skills[key]))
                if match.outline.portrait:
                    row.portrait = keep_artwork(file.portraits[match.outline.portrait])
            row.save()
        return row

    for match in matches:
        if match.outline and isinstance(row := row_for(match), Foe):
            campaign.foes.create(key=match.key, foe=row)


def _free_name(row: Content) -> str:
    taken = {plain_name(name) for name in type(row)._default_manager.values_list("name", flat=True)}
    names = (f"{row.name[: NAME_LENGTH - len(str(n)) - 3].rstrip()} ({n})" for n in count(2))
    return next(name for name in names if plain_name(name) not in taken)
