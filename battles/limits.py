"""How large an encounter may be."""

MAX_COUNT = 20  # of one kind, in a wave
MAX_ROUND = 99
NAME_LENGTH = 120
WAVE_STORY_LENGTH = 2000
NUDGE_LINE_LENGTH = 400
