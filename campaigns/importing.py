"""Add a checked campaign file to the site. Classes, foes and skills are only ever added, never changed."""

from collections.abc import Collection, Iterable
from itertools import chain, count

import msgspec
from django.db import IntegrityError, transaction

from battles.limits import NAME_LENGTH as TITLE_LENGTH
from battles.models import Foe
from campaigns.matching import Match, match_with_site, plain_name
from campaigns.models import Campaign
from campaigns.reading import CampaignFile
from campaigns.scenes import keep_scene
from characters.art import keep_artwork
from characters.models.content import NAME_LENGTH, SKILL_FIELDS, Content


def import_campaign(file: CampaignFile, copies: Collection[str], replace: bool = False) -> Campaign:
    """`copies` holds the `field` of each clash to add as a copy. For the others the site's own is used.

    An earlier campaign of the same title is replaced if asked. Otherwise the new one gets a number.
    """
    try:
        with transaction.atomic():
            if replace and (earlier := namesake_of(file)) and earlier.digest != file.digest:
                earlier.delete()
            campaign = Campaign.objects.create(title=free_title(file), topics=[], digest=file.digest)
            _add_topics(campaign, file)
            _add_cards(campaign, file, copies)
    except IntegrityError:
        return Campaign.objects.get(digest=file.digest)
    return campaign


def _add_topics(campaign: Campaign, file: CampaignFile) -> None:
    kept = {name: keep_scene(scene) for name, scene in file.scenes.items()}
    for name in kept.values():
        campaign.scenes.create(picture=name)
    campaign.topics = [
        msgspec.to_builtins(
            msgspec.structs.replace(topic, backdrop_upload=kept.get(topic.backdrop_upload or ""))
        )
        for topic in file.contents.topics
    ]
    campaign.syllabus = msgspec.to_builtins(file.contents.syllabus)
    campaign.save(update_fields=["topics", "syllabus"])


def _add_cards(campaign: Campaign, file: CampaignFile, copies: Collection[str]) -> None:
    matches = match_with_site(file)
    skills = {match.key: match for match in matches if match.outline is None}

    def row_for(match: Match) -> Content:
        if match.is_same or (match.is_clash and match.can_keep and match.field not in copies):
            return match.own
        row = match.incoming
        if row.pk is None:
            if match.is_clash:
                row.name = _free_name(
                    row.name, type(row)._default_manager.values_list("name", flat=True), NAME_LENGTH
                )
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


def namesake_of(file: CampaignFile) -> Campaign | None:
    title = plain_name(file.contents.title)
    return next((each for each in Campaign.objects.defer("topics") if plain_name(each.title) == title), None)


def free_title(file: CampaignFile) -> str:
    return _free_name(file.contents.title, Campaign.objects.values_list("title", flat=True), TITLE_LENGTH)


def _free_name(name: str, in_use: Iterable[str], length: int) -> str:
    taken = set(map(plain_name, in_use))
    numbered = (f"{name[: length - len(str(n)) - 3].rstrip()} ({n})" for n in count(2))
    return next(each for each in chain([name], numbered) if plain_name(each) not in taken)
