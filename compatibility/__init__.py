"""Keeps programs that were written against a released GOBLIN working after its code has moved.

Every app imports this package before anything else, so an old path works whichever app it names.
"""

import sys

from compatibility.finder import OldPathFinder

sys.meta_path.insert(0, OldPathFinder())
