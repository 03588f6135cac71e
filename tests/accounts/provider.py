"""An OpenID Connect provider on loopback, which can be given the habits of real ones."""

import json
import threading
import time
from base64 import b64decode
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, unquote_plus, urlsplit

import jwt
import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from accounts.campus_provider import BASIC, POST

SECRET, CODE, ACCESS_TOKEN = "the-client-secret", "the-one-time-code", "the-access-token"


class Provider(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answers)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.described = {"token_endpoint_auth_methods_supported": [BASIC, POST]}
        self.enforced, self.secret, self.unescape = BASIC, SECRET, unquote_plus
        self.id_token, self.userinfo = {}, {"email": "ada@example.edu"}
        self.asked, self.tried, self.broken = [], [], {}
        self.options = {"server_url": self.url, "oauth_pkce_enabled": True}
        self.app = {"provider_id": "campus", "name": "Campus ID", "client_id": "goblin", "secret": SECRET}
        self.app["settings"] = self.options

    def sign_in(self, client=None, **returned):
        """Press the site's button and come back from the provider. Returns the site's last answer."""
        client = client or Client()
        leaving = client.get(reverse("openid_connect_login"))
        if not leaving.url.startswith(self.url):
            return leaving
        state = dict(parse_qsl(urlsplit(leaving.url).query))["state"]
        return client.get(reverse("openid_connect_callback"), {"state": state, "code": CODE} | returned)

    def discovery(self):
        endpoints = ("authorization_endpoint", "token_endpoint", "userinfo_endpoint", "jwks_uri")
        found = {"issuer": self.url} | {name: f"{self.url}/{name}" for name in endpoints} | self.described
        return {name: value for name, value in found.items() if value is not None}

    def tokens(self, header, form):
        method, secret = POST, form.get("client_secret")
        if header:
            method, secret = BASIC, self.unescape(b64decode(header.split()[1]).decode().partition(":")[2])
        self.tried.append(method)
        if (method, secret) != (self.enforced, self.secret):
            return 401, {"error": "invalid_client", "error_description": f"AADSTS7000215: not {secret}"}
        if form["code"] != CODE or "code_verifier" not in form:
            return 400, {"error": "invalid_grant", "error_description": form["code"]}
        claims = {"iss": self.url, "aud": "goblin", "sub": "ada", "exp": time.time() + 600} | self.id_token
        return 200, {"access_token": ACCESS_TOKEN, "id_token": jwt.encode(claims, "k" * 32)}


class Answers(BaseHTTPRequestHandler):
    def do_GET(self):
        userinfo = self.path == "/userinfo_endpoint"
        self.answer(200, {"sub": "ada"} | self.server.userinfo if userinfo else self.server.discovery())

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.answer(*self.server.tokens(self.headers["Authorization"], form))

    def answer(self, status, fields):
        self.server.asked.append(self.path)
        status, body = self.server.broken.get(self.path, (status, json.dumps(fields)))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def provider(db, settings):
    cache.clear()
    with Provider() as provider:
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [provider.app]}}
        threading.Thread(target=provider.serve_forever, args=[0.01], daemon=True).start()
        yield provider
        provider.shutdown()
