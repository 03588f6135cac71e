from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("workshops.urls")),
    path("", include("crystals.urls")),
    path("", include("characters.urls")),
    path("", include("battles.urls")),
    path("", include("tabletop.urls")),
    path("", include("goblin_wars.urls")),
    path("", include("goblin_rush.urls")),
    path("admin/", admin.site.urls),
]
