import csv
import time
from pathlib import Path


def read_config(path):
    settings = {}
    for line in Path(path).read_text().splitlines():
        key, _, value = line.partition("=")
        settings[key.strip()] = value.strip()
    return settings


def write_csv(path, rows):
    with Path(path).open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def with_backoff(action, attempts):
    delay = 0.5
    for _ in range(attempts - 1):
        try:
            return action()
        except ConnectionError:
            time.sleep(delay)
            delay *= 2
    return action()


def upload(client, rows):
    """Sends the rows to the reporting service."""
    return with_backoff(lambda: client.post("/reports", rows), 5)
