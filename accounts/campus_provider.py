"""Talking to the campus's OpenID Connect provider, where allauth's own way does not serve."""

import re
import ssl
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import requests
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.core.cache import cache
from django.http import HttpRequest
from requests.adapters import HTTPAdapter

BASIC, POST = "client_secret_basic", "client_secret_post"
DISCOVERY_SECONDS = 3600
NEEDED = ("issuer", "authorization_endpoint", "token_endpoint", "jwks_uri")


class ProviderFault(OAuth2Error):
    """Its text holds no secret, so it can be logged."""


class CodeRefused(ProviderFault):
    """The provider objected to a sign-in's one-time code, and not to this site."""


class SystemTrust(HTTPAdapter):
    """Adds the authorities that mail trusts, which SSL_CERT_FILE can name, to those of `requests`."""

    def build_connection_pool_key_attributes(self, *args: Any, **more: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **more)
        context = ssl.create_default_context()
        context.load_verify_locations(requests.utils.DEFAULT_CA_BUNDLE_PATH)
        return host, {**pool, "ssl_context": context}


class CampusProvider(OpenIDConnectOAuth2Adapter):
    @property
    def openid_config(self) -> Any:
        address = self.get_provider().server_url
        return cache.get_or_set(f"discovery:{address}", lambda: _discover(address), DISCOVERY_SECONDS)

    def get_access_token_data(
        self, request: HttpRequest, app: Any, client: Any, pkce_code_verifier: str | None = None
    ) -> dict[str, Any]:
        tokens = self.redeem(request.GET["code"], client.callback_url, pkce_code_verifier)
        self.did_fetch_access_token = True
        return tokens

    def redeem(self, code: str, callback_url: str, verifier: str | None) -> dict[str, Any]:
        """Exchange a sign-in's code for its tokens."""
        grant = {
            "grant_type": "authorization_code",
            "code": code,
            "redirect_uri": callback_url,
            "code_verifier": verifier,
        }
        # The way that last worked goes first, so that the provider does not see a failure at every sign-in.
        key, refusals = f"client-authentication:{self.access_token_url}", []
        ways = sorted(self._ways_to_authenticate(), key=lambda way: way[0] != cache.get(key))
        with get_adapter().get_requests_session() as session:
            for name, auth, fields in ways:
                response = session.post(self.access_token_url, grant | fields, auth=auth)
                answer = _fields_of(response)
                if response.ok and "access_token" in answer:
                    cache.set(key, name, None)
                    return answer
                if response.status_code >= 500:
                    response.raise_for_status()
                if answer.get("error") == "invalid_grant":
                    raise CodeRefused(f"The provider refused the sign-in's code: {error_codes(answer)}.")
                refusals.append(f"{name}: status {response.status_code}, {error_codes(answer)}")
        raise ProviderFault(
            f"The provider refused this site ({'; '.join(refusals)}). "
            "Check GOBLIN_OIDC_CLIENT_ID, GOBLIN_OIDC_CLIENT_SECRET and GOBLIN_OIDC_AUTH_METHOD."
        )

    def _ways_to_authenticate(self) -> Iterator[tuple[str, tuple[str, str] | None, dict[str, str]]]:
        """A provider lists what it can do, but holds each client to the one way that was registered."""
        app = self.get_provider().app
        listed = self.openid_config.get("token_endpoint_auth_methods_supported") or []
        methods = [method for method in (BASIC, POST) if method in listed] or [BASIC, POST]
        if chosen := app.settings.get("token_auth_method"):
            methods = [chosen]
        if BASIC in methods:
            # OAuth has both halves escaped, but some providers do not unescape them.
            plain = (app.client_id, app.secret)
            escaped = (quote(app.client_id, safe=""), quote(app.secret, safe=""))
            yield BASIC, escaped, {}
            if plain != escaped and "".join(plain).isascii():
                yield f"{BASIC}, unescaped", plain, {}
        if POST in methods:
            yield POST, None, {"client_id": app.client_id, "client_secret": app.secret}

    def complete_login(self, request: HttpRequest, app: Any, token: Any, **more: Any) -> SocialLogin:
        app.settings = app.settings | {"fetch_userinfo": "userinfo_endpoint" in self.openid_config}
        try:
            login = super().complete_login(request, app, token, **more)
        except KeyError as missing:
            raise ProviderFault(f"The provider's answer has no {missing}.") from None
        except OAuth2Error as error:
            raise ProviderFault(
                f"The provider's ID token is not valid: {error.__cause__ or error}."
            ) from None
        if len({claims.get("sub") for claims in login.account.extra_data.values()}) > 1:
            raise ProviderFault("The provider's ID token and its userinfo name different people.")
        return login


def _discover(address: str) -> dict[str, Any]:
    with get_adapter().get_requests_session() as session:
        response = session.get(address)
    response.raise_for_status()
    found = _fields_of(response)
    if missing := [name for name in NEEDED if not found.get(name)]:
        raise ProviderFault(
            f"{address} does not describe a provider: it has no {missing[0]}. Check GOBLIN_OIDC_ISSUER."
        )
    return found


def _fields_of(response: requests.Response) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(fields := response.json(), dict):
            return fields
    return {}


def error_codes(answer: Any) -> str:
    """OAuth's code and Microsoft's. The provider's own sentence is left out, as it can quote a secret."""
    codes = re.findall(r"\A[a-z_]{1,40}\Z", str(answer.get("error", "")))
    codes += re.findall(r"AADSTS\d{1,10}", str(answer.get("error_description", "")))[:1]
    return " ".join(codes) or "no error code"
