"""What ratings and skills mean, in plain Python. The battle engine and the pages both read it here."""
