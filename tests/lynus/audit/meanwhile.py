"""Work that another user does while a test is in the middle of something."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def elsewhere(work):
    """On a connection of its own."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()
