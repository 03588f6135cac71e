from allauth.account import views as allauth
from django.urls import path

from accounts.views import campus, links, settings

CAMPUS = {"provider_id": "campus"}

urlpatterns = [
    path("sign-in/", allauth.login, name="account_login"),
    path("sign-out/", allauth.logout, name="account_logout"),
    path("sign-in/forgotten/", links.forgotten_password, name="forgotten_password"),
    path("sign-in/link/<token>/", links.sign_in_link, name="sign_in_link"),
    path("sign-in/campus/", campus.campus_sign_in, CAMPUS, name="openid_connect_login"),
    path("sign-in/campus/callback/", campus.campus_callback, CAMPUS, name="openid_connect_callback"),
    path("set-up/<token>/", links.create_first_admin, name="first_admin"),
    path("account/", settings.account_settings, name="account_settings"),
    path("account/address/", settings.change_address, name="change_address"),
    path("account/password/", settings.change_password, name="change_password"),
    path("account/campus/disconnect/", campus.campus_disconnect, name="campus_disconnect"),
    path("account/confirm/", settings.send_confirmation, name="send_confirmation"),
    path("account/confirm/<token>/", settings.confirm_address, name="confirm_address"),
]
