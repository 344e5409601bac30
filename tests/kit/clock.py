"""A clock that moves only when a test moves it."""

import datetime

DAY = 24 * 3600
TODAY = datetime.date(2027, 1, 15)


class Clock:
    def __init__(self):
        self.now = datetime.datetime(2027, 1, 15, 12, tzinfo=datetime.timezone.utc).timestamp()

    def __call__(self):
        return self.now
