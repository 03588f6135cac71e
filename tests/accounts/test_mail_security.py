"""Delivery to a real server over STARTTLS and TLS."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from accounts import mail


@pytest.fixture
def certificate(tmp_path):
    """A file with a self-signed certificate for the loopback address, and its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=Test mail server"), timedelta(days=1)
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    path = tmp_path / "mail.pem"
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path.write_bytes(signed.public_bytes(Encoding.PEM) + secret)
    return path


@pytest.fixture(params=["starttls", "tls"])
def secure_smtp(request, smtp, certificate, settings):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = request.param == "starttls", request.param == "tls"
    smtp.stop()
    if settings.EMAIL_USE_TLS:
        smtp.start(tls_context=context, require_starttls=True)
    else:
        smtp.start(ssl_context=context)
    return smtp


def send():
    with mail.mail_server() as server:
        mail.send(server, "ada@example.edu", "accounts/mail/new_password.txt", {"url": "the link"})


def test_mail_arrives_through_a_trusted_server(secure_smtp, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    send()
    [message] = secure_smtp.messages
    assert message["To"] == "ada@example.edu" and "the link" in message.get_content()


def test_nothing_is_sent_to_a_server_that_is_not_trusted(secure_smtp):
    with pytest.raises(mail.MailError, match="certificate is not trusted"):
        send()
    assert not secure_smtp.messages
