"""Released routes that no page uses any more."""

from django.urls import path

from compatibility.retired import setup_fit

urlpatterns = [
    path("workshops/<int:workshop_id>/battles/forecast/", setup_fit.setup_forecast, name="setup_forecast"),
    path("workshops/<int:workshop_id>/battles/fit/", setup_fit.setup_fit, name="setup_fit"),
]
