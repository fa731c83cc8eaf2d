"""A stand-in for Discord on 127.0.0.1, for running the bot as a process. Begin at `server.Loopback`.

Nothing is imported here, because the bot's process and its workers load this package too.
"""
