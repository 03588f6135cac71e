"""Running a session: attendance, slides, battle set-up, parties and the projector's pages."""

import compatibility  # noqa: F401
