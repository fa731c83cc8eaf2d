"""**This server**: its tournaments, open tables and games, each with a link."""

from collections.abc import Sequence
from itertools import groupby

from bot.client import Factorline, Interaction
from bot.locales import _, listing
from bot.locales.signs import separator
from bot.matches.model import Match, Status
from bot.people.person import mention
from cogs.features.activity.sight import visible
from cogs.match.screens import buttons
from cogs.match.screens.invitation import clock_note
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.parts import ActivityPart, Happening, PlayPart, parts
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Screen, lines, pager, route
from cogs.ui.words import link, name

_PAGE = 8


def _happening(match: Match) -> Happening:
    if match.status is Status.WAITING:
        heading, details = _("Open tables"), [mention(match.host), clock_note(match.options)]
        details += [_("team game")] if match.has_teams else []
    else:
        heading, details = _("Games going on"), [listing(name(match, seat) for seat in match.playing)]
    return Happening(
        heading, separator().join([link(match, match.title), *details]), match.channel, match.parent
    )


def _sections(happenings: Sequence[Happening]) -> list[Block]:
    return [
        lines(f"**{heading}**", *(f"- {each.text}" for each in alike))
        for heading, alike in groupby(happenings, lambda each: each.heading)
    ]


class ThisServer(Cog, PlayPart):
    async def company(self, interaction: Interaction) -> tuple[str | None, list[Button]]:
        return None, [Button(_("This server"), route("this-server", 0))]

    @action("this-server")
    async def page(self, interaction: Interaction, page: int) -> None:
        guild = actor(interaction).venue.require_server()
        everything = [each for part in parts(self.bot, ActivityPart) for each in await part.happenings(guild)]
        everything += map(_happening, await self.app.activity.going_on(guild))
        shown = await visible(interaction, everything)
        last = max(len(shown) - 1, 0) // _PAGE
        page = min(page, last)
        blocks = [
            "## " + _("This server"),
            *_sections(shown[page * _PAGE : (page + 1) * _PAGE]),
            None if shown else _("Nothing is going on right now. Be the first to start a game!"),
            [*pager(page, last, lambda to: route("this-server", to)), buttons.menu()],
        ]
        await replies.show(interaction, Screen(blocks))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(ThisServer(bot))
