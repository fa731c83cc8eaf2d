"""The `Courier` through which jobs reach Discord."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial

import discord

from bot.client import Factorline
from bot.clock import MINUTE
from bot.errors import Postponed, TryLater
from bot.locales import Language, listing, speaking
from bot.locales.languages import in_language, language
from bot.locales.signs import separator
from bot.matches.boards.failures import Undeliverable
from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from bot.notices.courier import Due, Letter, Sent
from bot.notices.digest import Digest, Told
from bot.people.actor import Permission
from bot.people.person import users_among
from cogs.delivery.digest_text import digest_screen
from cogs.delivery.notice_text import calls_for_a_turn, letter_text
from cogs.delivery.sweeper import Sweeper
from cogs.match.screens.board import thread_pointer
from cogs.match.screens.buttons import play_my_turns
from cogs.match.surfaces.fallback import show_somehow
from cogs.match.wording import buttons_for
from cogs.ui import place
from cogs.ui.fitting import clipped
from cogs.ui.outgoing import BOT_IS_RESTRAINED, Code, Refused, compose
from cogs.ui.paging import Cutter
from cogs.ui.screen import Screen
from cogs.ui.sending import Sender
from cogs.ui.words import plain_name

log = logging.getLogger(__name__)


_THREAD_NAME = 100
_DMS, _OPENING_DMS = "DMs", "opening DMs"
_RESTRAINED_SECONDS = 10 * MINUTE
"""No DM is tried for so long once Discord has restrained the bot, since refusals count against it."""


class DiscordCourier:
    def __init__(self, bot: Factorline) -> None:
        self._bot, self._sender, self._sweeper = bot, Sender(bot), Sweeper(bot)

    async def show_board(self, snapshot: Snapshot) -> int:
        match, abilities = snapshot.match, place.cached_abilities(self._bot, snapshot.match)
        show = partial(show_somehow, self._bot, snapshot, abilities)
        post, edit = partial(self._post_board, match), partial(self._edit_board, match)
        if match.board is None:
            return await show(post)
        comes_down = match.repost and abilities.cannot_post_without is None
        if match.visit:
            comes_down = self._lent_post(match) and (comes_down or not self._lent_edit(match))
        first, otherwise = (post, edit) if comes_down else (edit, post)
        try:
            return await show(first)
        except Refused as refusal:
            if refusal.obstacle.closes_the_channel:
                raise
            log.warning("The board of match %d was refused, and is tried another way: %s", match.id, refusal)
        return await show(otherwise)

    def can_show(self, match: Match) -> bool:
        return match.visit is None or self._lent_post(match) or self._lent_edit(match)

    def _lent_post(self, match: Match) -> bool:
        return self._bot.tokens.to_post(match.id, match.channel) is not None

    def _lent_edit(self, match: Match) -> bool:
        return match.board is not None and self._bot.tokens.to_change(match.board) is not None

    async def _edit_board(self, match: Match, screen: Screen, spelling_names: bool) -> int:
        assert match.board is not None
        draw = partial(compose, self._bot, match.guild, screen, editing=True, spelling_names=spelling_names)
        await self._sender.edit(match.channel, match.board, draw, guest=match.visit is not None)
        return match.board

    def _needs_a_token(self, match: Match) -> bool:
        """Whether the bot is no member of its chat or its server."""
        return match.visit is not None or (match.guild is not None and self._bot.holds(match.guild) is False)

    def _may_follow_up(self, match: Match) -> bool:
        """A follow-up shows as a reply to its token's own message, so that had better be the live board."""
        token = self._bot.tokens.to_post(match.id, match.channel)
        # A token could post even so, but a moderator who took the permission away did not mean it to.
        if token is None or place.cached_abilities(self._bot, match).cannot_post_without:
            return False
        return self._needs_a_token(match) or (token.original == match.board and not match.repost)

    async def _post_board(self, match: Match, screen: Screen, spelling_names: bool) -> int:
        """By the bot's own token where it can, since that takes a nonce and replies to nothing."""
        is_invitation = match.status is Status.WAITING and match.board is None
        ping = users_among(seat.user for seat in match.seats if is_invitation and not seat.accepted)
        draw = partial(compose, self._bot, match.guild, screen, ping=ping, spelling_names=spelling_names)
        lenders = [match.id] if self._needs_a_token(match) and self._may_follow_up(match) else []
        identity = "board", match.id, match.channel, match.revision, match.board
        return await self._sender.post(match.channel, draw, identity, lenders, guest=match.visit is not None)

    async def open_thread(self, match: Match, anchor: int | None) -> int:
        permissions = place.cached_permissions(self._bot, match.channel)
        if permissions and (lacking := place.lacking_for_threads(permissions)):
            raise Undeliverable("a permission is missing", lacking=lacking)
        # The public calls need the server in this process's cache, where it may not be.
        http, name = self._bot.http, await self._thread_name(match)
        start = (
            partial(http.start_thread_with_message, match.channel, anchor)
            if anchor
            else partial(
                http.start_thread_without_message, match.channel, type=discord.ChannelType.public_thread.value
            )
        )
        try:
            named = partial(start, name=name, auto_archive_duration=10080)
            made = await self._sender.request(("thread", match.channel), named, lambda made: made)
        except Refused as refusal:
            if refusal.code == Code.MISSING_PERMISSIONS:
                refusal.lacking = Permission.CREATE_THREADS
            if refusal.code != Code.HAS_THREAD:
                raise
        if anchor is None:
            return int(made["id"])
        # Such a thread shares the id of the message that it hangs off.
        with in_language(match.language):
            pointer = partial(compose, self._bot, match.guild, thread_pointer(match, anchor), editing=True)
        with suppress(Refused, TryLater, Postponed):
            await self._sender.edit(match.channel, anchor, pointer)
        return anchor

    async def _thread_name(self, match: Match) -> str:
        """The players come first, since a phone's list of threads shows little."""
        names = await self._bot.app.names.of(match.guild, users_among(seat.user for seat in match.seats))
        with in_language(match.language):
            players = filter(None, (plain_name(match, seat, names) for seat in match.seats))
            return clipped(separator().join(filter(None, [listing(players), match.title])), _THREAD_NAME)

    async def is_locked(self, thread: int, *, to_make_sure: bool) -> bool:
        if isinstance(known := self._bot.get_channel(thread), discord.Thread) and not to_make_sure:
            return known.locked
        return bool((await self._sender.look_up_channel(thread)).get("thread_metadata", {}).get("locked"))

    async def open_dm(self, user: int) -> int:
        with self._unless_restrained():
            return await self._sender.request_id(
                _OPENING_DMS, partial(self._bot.create_dm, discord.Object(user))
            )

    @contextmanager
    def _unless_restrained(self) -> Iterator[None]:
        self._bot.requests.require_open(_DMS)
        try:
            yield
        except TryLater as failure:
            code = getattr(failure.__cause__, "code", None)
            if code == Code.OPENING_DMS_TOO_FAST:
                self._bot.requests.hold(_OPENING_DMS, MINUTE)
            elif code in BOT_IS_RESTRAINED:
                self._bot.requests.hold(_DMS, _RESTRAINED_SECONDS)
            raise

    async def _language_of(self, readers: Sequence[int], shared: str) -> Language:
        """A message for several people, or for nobody in particular, is in the language that they share."""
        if len(readers) == 1:
            return await self._bot.app.people.languages.last_known(readers[0])
        return language(shared)

    async def send_letter(self, channel: int, letter: Letter) -> Sent:
        shared = letter.due[0][0].match.language if letter.due else letter.stories[0].subject.venue.language
        with speaking(await self._language_of(letter.users, shared)):
            text, told = letter_text(
                letter, await Cutter.of(self._bot, letter.guild, letter.things, letter.users)
            )
            stories = letter.stories[:told]
            for_turns = [play_my_turns()] if calls_for_a_turn(letter) else []
            buttons = list(dict.fromkeys([*for_turns, *buttons_for(stories)]))
        draw = partial(
            compose, self._bot, letter.guild, Screen([text, buttons]), ping=letter.users, plain=True
        )
        things = [*(each.match for each, _notice in letter.due), *(each.subject.thing for each in stories)]
        here = [each for each in things if isinstance(each, Match) and each.channel == channel]
        # News stays in the channel, and may outlive a board that is still in play.
        lasting = [each for each in here if not stories or each.result or self._needs_a_token(each)]
        lenders = [each.id for each in lasting if self._may_follow_up(each)]
        identity = (
            channel,
            letter.users,
            _identities(letter.due),
            [(each.piece, each.noted) for each in stories],
        )
        with self._unless_restrained() if letter.is_dm else nullcontext():
            guest = any(each.visit for each in here)
            return Sent(await self._sender.post(channel, draw, identity, lenders, guest=guest), told)

    async def send_digest(self, channel: int, digest: Digest) -> Told:
        with speaking(await self._bot.app.people.languages.last_known(digest.user)):
            screen, told = digest_screen(digest, await Cutter.of(self._bot, None, digest.things))
            # Commands are spelled as the message is composed, and that takes the reader's language too.
            with self._unless_restrained():
                draw = partial(compose, self._bot, None, screen, plain=True)
                await self._sender.post(channel, draw, (channel, digest.due))
        return told

    async def delete(self, channel: int | None, message: int) -> None:
        await self._sweeper.delete(channel, message)

    def deletes_in_bulk(self, channel: int) -> bool:
        return self._sweeper.works_in_bulk(channel)

    async def has_left(self, guild: int, user: int) -> bool:
        try:
            return await self._sender.is_member(guild, user) is False
        except (TryLater, Postponed):
            return False

    async def name_of(self, user: int) -> str:
        return (await self._sender.request("users", partial(self._bot.fetch_user, user))).display_name

    def may_play_in(self, channel: int) -> bool:
        """Hopes for the best in a server that another process holds."""
        known, permissions = self._bot.get_channel(channel), place.cached_permissions(self._bot, channel)
        return permissions is None or (isinstance(known, discord.TextChannel) and permissions.send_messages)


def _identities(due: Due) -> list[object]:
    return [(each.match.id, each.match.turn and each.match.turn.acted, notice.stage) for each, notice in due]
