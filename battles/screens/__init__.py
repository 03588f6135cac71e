"""What each screen of a battle shows. Nothing here writes."""
