"""Simulated players, and how a battle goes when it is played well and left alone. It is all plain Python.

The `forecast` command reports and fits by that good play. The site fits to an ordinary room instead, in
`battles.pacing`.
"""
