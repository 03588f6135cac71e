from django.contrib import admin
from django.urls import include, path

from compatibility.admin_addresses import admin_urls
from goblin_site.views import (
    achievement,
    errors,
    health,
    home,
    keeping_in_touch,
    loose_places,
    manual,
    merging,
    personal_data,
    workshop_home,
)

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

# Lists and decks need the width, and the index is one click away.
admin.site.enable_nav_sidebar = False

urlpatterns = [
    path("", home.home, name="home"),
    path("workshops/", home.my_workshops, name="my_workshops"),
    path("workshops/<int:workshop_id>/", workshop_home.workshop_home, name="workshop_home"),
    path("workshops/<int:workshop_id>/certificate/", achievement.my_certificate, name="my_certificate"),
    path(
        "workshops/<int:workshop_id>/survey/<slug:survey>/",
        achievement.confidence_survey,
        name="confidence_survey",
    ),
    path("workshops/<int:workshop_id>/report/", achievement.workshop_report, name="workshop_report"),
    path(
        "workshops/<int:workshop_id>/report.<slug:extension>", achievement.report_export, name="report_export"
    ),
    path("healthz", health.healthz, name="healthz"),
    path("help/<slug:page>/", manual.help_page, name="help"),
    path("account/data/", personal_data.my_data, name="my_data"),
    path("account/delete/", personal_data.account_delete, name="account_delete"),
    path(
        "workshops/<int:workshop_id>/people/<int:membership_id>/merge/",
        merging.merge_places,
        name="merge_places",
    ),
    path("invitation/<token>/merge/", merging.merge_invitation, name="merge_invitation"),
    path("account/mail/", keeping_in_touch.mail_choices, name="mail_choices"),
    path("unsubscribe/<token>/", keeping_in_touch.unsubscribe, name="unsubscribe"),
    path("workshops/<int:workshop_id>/announce/", keeping_in_touch.announce, name="announce"),
    path(
        "workshops/<int:workshop_id>/announce/<int:announcement_id>/delete/",
        keeping_in_touch.announcement_delete,
        name="announcement_delete",
    ),
    path("places/", loose_places.loose_places, name="loose_places"),
    path("places/<int:membership_id>/data/", loose_places.loose_place_data, name="loose_place_data"),
    path("places/<int:membership_id>/merge/", loose_places.loose_place_merge, name="loose_place_merge"),
    path("places/<int:membership_id>/erase/", loose_places.loose_place_erase, name="loose_place_erase"),
    path("", include("accounts.urls")),
    path("", include("workshops.urls")),
    path("", include("crystals.urls")),
    path("", include("characters.urls")),
    path("", include("battles.urls")),
    path("", include("discussions.urls")),
    path("", include("runner.urls")),
    path("", include("campaigns.urls")),
    path("", include("tabletop.urls")),
    path("", include("compatibility.urls")),
    path("admin/", admin_urls()),
]
