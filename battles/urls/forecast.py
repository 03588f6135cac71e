from django.urls import path

from battles.views import forecast

BATTLES = "workshops/<int:workshop_id>/battles/"

urlpatterns = [
    path(BATTLES + "forecast/", forecast.setup_forecast, name="setup_forecast"),
    path(BATTLES + "fit/", forecast.setup_fit, name="setup_fit"),
    path(BATTLES + "<int:battle_id>/forecast/", forecast.battle_forecast, name="battle_forecast"),
]
