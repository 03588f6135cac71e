from tests.accounts.smtp import smtp

__all__ = ["smtp"]
