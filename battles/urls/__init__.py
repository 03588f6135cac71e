from battles.urls import campaign, forecast, play, printing

urlpatterns = play.urlpatterns + campaign.urlpatterns + forecast.urlpatterns + printing.urlpatterns
