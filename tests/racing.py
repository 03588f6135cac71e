"""Requests that arrive together."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

RACERS = 6


def race(act, racers=RACERS):
    """Call `act` with each racer's number, all at once and each on a database connection of its own."""
    start = Barrier(racers)

    def run(number):
        start.wait()
        try:
            return act(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(racers) as pool:
        return list(pool.map(run, range(racers)))
