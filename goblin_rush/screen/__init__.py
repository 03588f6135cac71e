"""Turns a seat's view into what its screen shows."""
