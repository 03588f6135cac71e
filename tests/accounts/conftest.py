from tests.accounts.provider import provider
from tests.accounts.smtp import smtp

__all__ = ["provider", "smtp"]
