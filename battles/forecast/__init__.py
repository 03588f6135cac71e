"""How a battle is likely to go, and fitting one to a party.

`simulation`, `scaling`, `fitting` and `lifting` are plain Python, so they can run in a background process.
"""
