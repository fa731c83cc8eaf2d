"""The `Courier` through which jobs reach Discord."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.client import Factorline
from bot.errors import Postponed, TryLater
from bot.locales import Language, speaking
from bot.locales.languages import in_language, language
from bot.matches.boards.failures import Obstacle, Undeliverable
from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from bot.notices.courier import Call, Due, Letter, Sent
from bot.notices.digest import Digest
from bot.people.actor import Permission
from bot.people.person import users_among
from cogs.delivery.digest_text import digest_screen
from cogs.delivery.notice_text import call_line, calls_for_a_turn, letter_text
from cogs.match.screens.board import thread_pointer
from cogs.match.screens.buttons import play_my_turns
from cogs.match.surfaces.fallback import show_somehow
from cogs.match.wording import buttons_for
from cogs.ui import place
from cogs.ui.outgoing import Code, Payload, Refused, compose
from cogs.ui.screen import Screen, under_text
from cogs.ui.sending import Sender

log = logging.getLogger(__name__)


class DiscordCourier:
    def __init__(self, bot: Factorline) -> None:
        self._bot, self._sender = bot, Sender(bot)

    async def show_board(self, snapshot: Snapshot, call: Call | None = None) -> int:
        match, abilities = snapshot.match, place.cached_abilities(self._bot, snapshot.match)
        show = partial(show_somehow, self._bot, snapshot, abilities)
        # A token could post even so, but a moderator who took the permission away did not mean it to.
        may_post = abilities.cannot_post_without is None
        post, edit = partial(self._post_board, snapshot, call, may_post), partial(self._edit_board, match)
        if call or match.board is None:
            return await show(post)
        comes_down = match.repost and may_post
        if match.visit:
            comes_down = self._lent_post(match) and (comes_down or not self._lent_edit(match))
        first, otherwise = (post, edit) if comes_down else (edit, post)
        try:
            return await show(first)
        except Refused as refusal:
            if refusal.obstacle is not Obstacle.OTHER:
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

    async def _post_board(
        self, snapshot: Snapshot, call: Call | None, by_token: bool, screen: Screen, spelling_names: bool
    ) -> int:
        match = snapshot.match
        identity: object = ("board", match.id, match.revision, match.board)
        ping = call.users if call else ()
        if match.status is Status.WAITING and match.board is None:
            ping = users_among(seat.user for seat in match.seats if not seat.accepted)
        if call and call.notice:
            with speaking(await self._language_of(call.users, match.language)):
                screen = replace(screen, blocks=[call_line(snapshot, call.notice, call), *screen.blocks])
            identity = match.channel, _identities([(snapshot, call.notice)])
        draw = partial(compose, self._bot, match.guild, screen, ping=ping, spelling_names=spelling_names)
        return await self._sender.post(
            match.channel, draw, identity, [match.id] if by_token else [], guest=match.visit is not None
        )

    async def open_thread(self, match: Match, anchor: int) -> int:
        """A thread shares the id of the message that it hangs off."""
        permissions = place.cached_permissions(self._bot, match.channel)
        if permissions and (lacking := place.lacking_for_threads(permissions)):
            raise Undeliverable("a permission is missing", lacking=lacking)
        try:
            async with self._sender.request():
                # The public call needs the server in this process's cache, where it may not be.
                await self._bot.http.start_thread_with_message(
                    match.channel,
                    anchor,
                    name=f"{match.title} #{match.id % 1000}",
                    auto_archive_duration=10080,
                )
        except Refused as refusal:
            if refusal.code == Code.MISSING_PERMISSIONS:
                refusal.lacking = Permission.CREATE_THREADS
            if refusal.code != Code.HAS_THREAD:
                raise
        with in_language(match.language):
            pointer = partial(compose, self._bot, match.guild, thread_pointer(match, anchor), editing=True)
        with suppress(Refused, TryLater, Postponed):
            await self._sender.edit(match.channel, anchor, pointer)
        return anchor

    async def open_dm(self, user: int) -> int:
        async with self._sender.request():
            return (await self._bot.create_dm(discord.Object(user))).id

    async def _language_of(self, readers: Sequence[int], shared: str) -> Language:
        """A message for several people, or for nobody in particular, is in the language that they share."""
        if len(readers) == 1:
            return await self._bot.app.people.languages.last_known(readers[0])
        return language(shared)

    async def send_letter(self, channel: int, letter: Letter) -> Sent:
        shared = letter.due[0][0].match.language if letter.due else letter.stories[0].subject.venue.language
        with speaking(await self._language_of(letter.users, shared)):
            return await self._send_letter(channel, letter)

    async def _send_letter(self, channel: int, letter: Letter) -> Sent:
        text, told = letter_text(letter)
        stories = letter.stories[:told]

        async def draw() -> Payload:
            # Plain text, unlike components, shows in a phone's notification.
            payload = await compose(self._bot, letter.guild, text, ping=letter.users)
            buttons = [play_my_turns()] if letter.guild is None and calls_for_a_turn(letter) else []
            buttons += buttons_for(stories)
            if buttons:
                payload["view"] = under_text(buttons)
            return payload | {"suppress_embeds": True}

        things = [*(each.match for each, _notice in letter.due), *(each.subject.thing for each in stories)]
        lenders = [
            each.id
            for each in things
            if isinstance(each, Match) and not place.cached_abilities(self._bot, each).cannot_post_without
        ]
        news = [(each.piece, each.noted) for each in stories]
        identity = channel, letter.users, _identities(letter.due), news
        guest = any(isinstance(each, Match) and each.visit and each.channel == channel for each in things)
        return Sent(await self._sender.post(channel, draw, identity, lenders, guest=guest), told)

    async def send_digest(self, channel: int, digest: Digest) -> int:
        with speaking(await self._bot.app.people.languages.last_known(digest.user)):
            screen, told = digest_screen(digest)
        await self._sender.post(channel, partial(compose, self._bot, None, screen), (channel, digest.due))
        return told

    async def delete(self, channel: int | None, message: int) -> None:
        await self._sender.delete(channel, message)

    async def has_left(self, guild: int, user: int) -> bool:
        try:
            with suppress(TryLater):
                async with self._sender.request():
                    await self._bot.http.get_member(guild, user)
        except Refused as refusal:
            return refusal.code in (Code.UNKNOWN_MEMBER, Code.UNKNOWN_USER)
        return False

    async def name_of(self, user: int) -> str:
        async with self._sender.request():
            return (await self._bot.fetch_user(user)).display_name

    def may_play_in(self, channel: int) -> bool:
        """Hopes for the best in a server that another process holds."""
        known, permissions = self._bot.get_channel(channel), place.cached_permissions(self._bot, channel)
        return permissions is None or (isinstance(known, discord.TextChannel) and permissions.send_messages)


def _identities(due: Due) -> list[object]:
    return [(each.match.id, each.match.turn and each.match.turn.acted, notice.stage) for each, notice in due]
