"""Turns what one seat may know into the words and pieces on its screen."""
