"""The battle in words: log sentences, labels and the names of moves. Plain Python, and plain text."""
