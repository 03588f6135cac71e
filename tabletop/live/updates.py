from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import msgspec


@dataclass(frozen=True)
class Update:
    # Never falls: the step's number, or several numbers such as "4.17", compared from the left.
    version: int | str
    # Top-level elements with ids. Each is morphed onto the page's element of that id, if it has one.
    html: str
    # The first release's name for `private_versions`. Give either, and read either.
    marks: Mapping[str, str] = field(default_factory=dict)
    # Who may still listen. Anyone else's stream is ended before this is sent. None lets all stay.
    viewers: Collection[str] | None = None
    # Seconds until the feed's `advance` is called, when the next move is a bot's or a foe's.
    advance_after: float | None = None
    # A screen fetches its private part again when the version under its key (or "*") changes.
    # Every screen gets all of these, so make them from public facts only.
    private_versions: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    # The next drawing waits this many seconds, for a board that a whole room changes at once.
    rest: float = field(default=0, kw_only=True)

    def __post_init__(self) -> None:
        given = self.private_versions or self.marks
        object.__setattr__(self, "private_versions", given)
        object.__setattr__(self, "marks", given)

    def admits(self, viewer: str) -> bool:
        return self.viewers is None or viewer in self.viewers

    def frame(self) -> bytes:
        """This update as one server-sent event."""
        # str.__str__ because msgspec refuses subclasses of str, such as a rendered template.
        # The stream's field keeps its released name, since an open page outlives an upgrade.
        data = msgspec.json.encode({"html": str.__str__(self.html), "marks": dict(self.private_versions)})
        return b"id: %b\ndata: %b\n\n" % (str(self.version).encode(), data)
