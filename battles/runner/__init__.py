"""Running a session: its agenda, its slides, and how far it has got."""
