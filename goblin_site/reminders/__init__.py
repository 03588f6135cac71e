"""Keeping in touch between sessions: what is news to whom, and mailing it at most once a day."""
