"""Discord's rate limits, and the headers that announce them."""

from dataclasses import dataclass

from tests.support.loopback.refusals import Refusal

GLOBAL_LIMIT = 50
"""Requests a second with the bot's token."""
CHANNEL_LIMIT, CHANNEL_SECONDS = 5, 5.0
"""For posts and for edits apart. Users report these numbers, and Discord gives none."""
WEBHOOK_LIMIT, WEBHOOK_SECONDS = 5, 2.0
"""For each interaction's token. A guess, since Discord gives no number."""
THREAD_LIMIT, THREAD_SECONDS = 50, 280.0
"""For opening threads in a guild, with no header. Users report the wait, and the number is a guess."""

_CHANNEL_BUCKETS = {
    "POST /channels/{channel}/messages": "posts",
    "PATCH /channels/{channel}/messages/{message}": "edits",
}
# Without a bucket's headers discord.py sends one request at a time on each route. This one never runs out.
_UNLIMITED = {"X-RateLimit-Limit": "1000", "X-RateLimit-Remaining": "999", "X-RateLimit-Reset-After": "1"}


@dataclass(slots=True)
class Window:
    """Counts uses from the first one until so many seconds have passed."""

    limit: int
    seconds: float
    ends: float = 0.0
    used: int = 0

    def admits(self, now):
        if now >= self.ends:
            self.ends, self.used = now + self.seconds, 0
        self.used += 1
        return self.used <= self.limit


class Limits:
    def __init__(self, clock, global_limit):
        self._clock = clock
        self._everywhere = Window(GLOBAL_LIMIT, 1.0) if global_limit else None
        self._windows = {}

    def admit(self, route, ids):
        """Counts a request. Gives the headers for its answer, or raises a 429."""
        now = self._clock()
        if "token" not in ids and self._everywhere and not self._everywhere.admits(now):
            raise Refusal.rate_limited(self._everywhere.ends - now, "global")
        if route in _CHANNEL_BUCKETS:
            bucket, owner, size = _CHANNEL_BUCKETS[route], ids["channel"], (CHANNEL_LIMIT, CHANNEL_SECONDS)
        elif "/webhooks/" in route:
            bucket, owner, size = "webhook", ids["token"], (WEBHOOK_LIMIT, WEBHOOK_SECONDS)
        else:
            return _UNLIMITED
        window = self._windows.setdefault((bucket, owner), Window(*size))
        admitted = window.admits(now)
        headers = {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(window.limit),
            "X-RateLimit-Remaining": str(max(0, window.limit - window.used)),
            "X-RateLimit-Reset": f"{window.ends:.3f}",
            "X-RateLimit-Reset-After": f"{window.ends - now:.3f}",
        }
        if not admitted:
            refusal = Refusal.rate_limited(window.ends - now)
            refusal.headers |= headers
            raise refusal
        return headers
