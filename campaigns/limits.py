MAX_TOPICS = 40
MAX_ENCOUNTERS = 10  # in a topic
MAX_WAVES = 8  # in an encounter
MAX_KINDS = 10  # of foe, in a wave

# A campaign file
MAX_FILE_MEGABYTES = 30
MAX_TEXT_MEGABYTES = 5
MAX_CARDS = 200  # of foes, and of classes
MAX_SKILLS = 1200
