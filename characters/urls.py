from django.urls import path, re_path

from characters.views import portraits

WORKSHOP = "workshops/<int:workshop_id>/"
HERO = WORKSHOP + "heroes/<int:membership_id>/"

urlpatterns = [
    re_path(r"^artwork/(?P<digest>[0-9a-f]{32})\.webp$", portraits.artwork, name="artwork"),
    path(HERO + "portrait/", portraits.character_portrait, name="character_portrait"),
]
