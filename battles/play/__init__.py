"""Battles in play: every write to one, and the feeds that tell its screens."""
