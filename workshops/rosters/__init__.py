"""Reading a list of people as it was saved or pasted, and adding them to a workshop."""
