"""A workshop's topics and encounters: starting, editing, scheduling, importing and exporting them."""

import compatibility  # noqa: F401
