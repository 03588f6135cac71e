"""A topic's questions, the room's answers to them, and the session's record."""
