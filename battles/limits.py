"""How large an encounter may be."""

MAX_COUNT = 20  # of one kind, in a wave
MAX_ROUND = 99
NAME_LENGTH = 120
PARTY_NAME_LENGTH = 30
WAVE_STORY_LENGTH = 2000
NUDGE_LINE_LENGTH = 400
MAX_TWISTS = 12
NOTE_LENGTH = 400
RETHINK_LENGTH = 200
MAX_QUESTIONS = 40
QUESTION_LENGTH = 120
ANSWER_LENGTH = 40
MAX_WRONG_ANSWERS = 3
# The least and the most for each of a twist's numbers.
TWIST_AMOUNTS = {"seconds": (5, 600), "wallop": (2, 999), "points": (1, 1000)}
