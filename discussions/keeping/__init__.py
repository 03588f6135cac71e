"""What is kept of the discussions.

record.py     What a session's record holds.
exports.py    The record as plain text, and its answers as a table.
notes.py      The facilitator's notes for the group.
portfolio.py  What one participant's portfolio holds.
"""
