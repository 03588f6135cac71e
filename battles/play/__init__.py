"""Battles in play: every write to one, and the channels that tell its screens."""
