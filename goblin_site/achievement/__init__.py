"""What a workshop achieved: for one participant, and in a report that names nobody."""
