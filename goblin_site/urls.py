from django.contrib import admin
from django.urls import include, path

from compatibility.admin_addresses import admin_urls
from goblin_site.views import errors, health, home, manual, personal_data, workshop_home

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
    path("healthz", health.healthz, name="healthz"),
    path("help/<slug:page>/", manual.help_page, name="help"),
    path("account/data/", personal_data.my_data, name="my_data"),
    path("account/delete/", personal_data.account_delete, name="account_delete"),
    path("", include("accounts.urls")),
    path("", include("workshops.urls")),
    path("", include("crystals.urls")),
    path("", include("characters.urls")),
    path("", include("battles.urls")),
    path("", include("runner.urls")),
    path("", include("campaigns.urls")),
    path("", include("tabletop.urls")),
    path("admin/", admin_urls()),
]
