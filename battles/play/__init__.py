"""Battles in play: every write to one, and what its screens are drawn from."""
