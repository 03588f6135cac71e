"""What the battle gives the discussion to talk about. Everything here only reads.

course.py        One battle's steps, without those that were undone.
parties.py       A session's battles, each under the name that tells it from the others.
moments.py       The waves, falls, nudges and turning point of a course, each with its sentence.
chart.py         Where the chart draws them.
findings.py      What each kind of evidence counts in one party's battle.
totals.py        The same for all the parties together.
evidence.py      The closed list of evidence, and a session's parties side by side.
contribution.py  What one hero did, for their player alone.
"""
