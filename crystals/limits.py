"""How much can be handed in or granted."""

TEXT_LENGTH = 50_000
NOTE_LENGTH = 5_000
TITLE_LENGTH = 200
LINK_LENGTH = 2_000
REASON_LENGTH = 300
ATTACHMENT_BYTES = 20 * 1024 * 1024
POSTS_PER_TOPIC = 50
COMMENTS_PER_POST = 500
REPLIES_PER_PIECE = 50
GRANT_PER_KIND = 100
# A larger picture is offered as a download instead of being shown.
PICTURE_PIXELS = 60_000_000
# A draft may run over the limit for handing in, so that its writer can cut it down later.
DRAFT_LENGTH = 4 * TEXT_LENGTH
# How many drafts from other tabs and devices are kept beside the latest.
DISPLACED_DRAFTS = 5
# A topic's own activities
ACTIVITY_NAME_LENGTH = 40
REWARD_PER_KIND = 4
# A syllabus
MOST_LEAST_LENGTH = 5_000
STATEMENTS = 12
STATEMENT_LENGTH = 200
SAVED_COMMENTS = 30
