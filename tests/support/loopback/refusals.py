"""Discord's error answers."""

_BY_CODE = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    20026: (403, "Your bot has been flagged by our anti-spam system for abusive behavior."),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached."),
    40003: (400, "You are opening direct messages too fast."),
    40004: (403, "Send messages has been temporarily disabled"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "This interaction has hit the maximum number of follow up messages."),
    50001: (403, "Missing Access"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50034: (400, "You can only bulk delete messages that are under 14 days old."),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}
LONG_WAIT = 3600.0
SCOPES = ("user", "shared", "global", "address")
"""Of a 429: a route's bucket, a hidden limit within one, all of the bot's token, and a ban of the host."""


class Refusal(Exception):
    def __init__(self, status, code, message, **extra):
        super().__init__(message)
        self.status = status
        self.body = {"code": code, "message": message, **extra}
        self.headers = {}

    @classmethod
    def coded(cls, code, detail=None):
        status, message = _BY_CODE[code]
        if status == 429:
            return cls.rate_limited(LONG_WAIT, "shared", code, message)
        return cls(status, code, f"{message}: {detail}" if detail else message)

    @classmethod
    def rate_limited(cls, seconds, scope="user", code=0, message="You are being rate limited."):
        refusal = cls(429, code, message, **{"retry_after": seconds, "global": scope == "global"})
        refusal.headers = {"Retry-After": str(int(seconds) + 1)}
        if scope == "address":
            # It comes from Cloudflare, as a page.
            refusal.body = "error code: 1015"
            return refusal
        refusal.headers["X-RateLimit-Scope"] = scope
        if scope == "global":
            refusal.headers["X-RateLimit-Global"] = "true"
        elif scope == "user":
            refusal.headers |= empty_bucket(seconds)
        return refusal


def empty_bucket(seconds):
    return {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": f"{seconds:.3f}"}
