"""The tables at which both card games are played."""
