from battles.urls import campaign, forecast, play

urlpatterns = play.urlpatterns + campaign.urlpatterns + forecast.urlpatterns
