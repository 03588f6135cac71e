class Refused(Exception):
    """A write that changed nothing. Its text tells the writer why."""


class Stale(Refused):
    """The form was drawn before a change that its sender has not seen."""
