"""Computer players. Each gets only its seat's view and choices."""
