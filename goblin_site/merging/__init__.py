"""Making one place of two that belong to the same person."""
