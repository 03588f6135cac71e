"""A real mail server on loopback."""

import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult


class MailServer:
    def __init__(self):
        self.messages = []
        # By address: the answers to give to its next recipient commands, and to its next messages.
        self.refusals, self.rejections = {}, {}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.controller = None

    def start(self, **security):
        self.controller = Controller(
            self,
            "127.0.0.1",
            self.port,
            ready_timeout=30,
            authenticator=self.check,
            auth_require_tls=False,
            **security,
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    def check(self, server, session, envelope, mechanism, login):
        return AuthResult(success=(login.login, login.password) == (b"goblin", b"secret"), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("gone@"):
            return "550 No such mailbox"
        if self.refusals.get(address):
            return self.refusals[address].pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.rejections.get(envelope.rcpt_tos[0]):
            return self.rejections[envelope.rcpt_tos[0]].pop(0)
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def smtp(settings):
    server = MailServer()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", server.port, False
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "goblin", "secret"
    server.start()
    yield server
    server.stop()
