"""Choosing a server's puzzle channel, noting who plays there, and moving on from one day to the next."""

from msgspec.structs import replace

from bot.clock import MINUTE
from bot.features.daily import rows
from bot.features.daily.model import Feed, Post
from bot.matches.game.days import day_number
from bot.people import preferences
from bot.people.actor import Actor
from bot.store import jobs
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction

EDIT_SECONDS = MINUTE
"""Discord rations edits of an old message, so a post takes in its solvers at most this often."""


def choose_channel(tx: Transaction, guild: int, channel: int, manager: Actor) -> Feed:
    """Today's post is made at once, unless it is in that channel already."""
    preferences.remember_server(tx.db, guild)
    zone = preferences.player(tx.db, manager.user).zone
    feed = rows.feed(tx.db, guild) or Feed(channel, zone, tx.now)
    if feed.channel != channel or feed.refused:
        feed = replace(feed, message=None, shown=None, refused=False)
    feed = replace(feed, channel=channel, zone=zone, played=tx.now, language=manager.venue.language)
    rows.save_feed(tx.db, guild, feed)
    tx.schedule(JobKind.DAILY_PUZZLE, guild)
    return feed


def stop(tx: Transaction, guild: int) -> None:
    rows.forget(tx.db, guild)
    jobs.cancel(tx.db, JobKind.DAILY_PUZZLE, guild)


def note_play(tx: Transaction, guild: int, user: int, day: int, tries: int | None) -> None:
    """`tries` is None unless they have solved that day's puzzle unaided."""
    feed = rows.feed(tx.db, guild)
    if feed is None:
        return
    rows.save_feed(tx.db, guild, replace(feed, played=tx.now))
    if tries is not None:
        rows.add_solver(tx.db, guild, day, user, tries, tx.now)
    if tries is not None or feed.day != day_number(tx.now, feed.zone):
        tx.schedule(JobKind.DAILY_PUZZLE, guild, max(tx.now, feed.edited + EDIT_SECONDS))


def post_of_today(tx: Transaction, guild: int) -> Post | None:
    """Begins a new day if it is time to. None if the server is to get no post."""
    feed = rows.feed(tx.db, guild)
    if feed is None or preferences.removed_at(tx.db, guild) is not None:
        return None
    # Choosing the channel again from an earlier time zone must not bring back yesterday.
    day = max(day_number(tx.now, feed.zone), feed.day or 0)
    if day != feed.day:
        if feed.is_idle(tx.now):
            return None
        unbroken = feed.day == day - 1 and rows.is_solved(tx.db, guild, day - 1)
        streak = feed.streak + 1 if unbroken else 0
        feed = Feed(feed.channel, feed.zone, feed.played, day, streak=streak, language=feed.language)
        rows.save_feed(tx.db, guild, feed)
        rows.forget_solvers_before(tx.db, guild, day)
    streak = feed.streak + rows.is_solved(tx.db, guild, day)
    server, solvers = preferences.server(tx.db, guild), rows.listed_solvers(tx.db, guild, day)
    return Post(guild, feed, day, server.style, server.language or feed.language, solvers, streak)


def note_delivery(tx: Transaction, post: Post, message: int | None, shown: int) -> None:
    """`message` is None if Discord refused."""
    feed = rows.feed(tx.db, post.guild)
    if feed and (feed.channel, feed.day) == (post.feed.channel, post.day):
        feed = replace(feed, message=message, refused=message is None, shown=shown, edited=tx.now)
        rows.save_feed(tx.db, post.guild, feed)
