"""What a digest says, and the news that it had no room for."""

from collections.abc import Sequence
from functools import partial

from bot.client import Factorline, Interaction
from bot.locales import _, ngettext
from bot.notices.digest import Digest, Told, Turns
from cogs.delivery.notice_text import ROOM
from cogs.match.wording import Listing, buttons_for, section_in_words, story_in_words
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.paging import Cutter
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, lines, route, small

_DIGEST_ROOM = ROOM - 30
"""Its buttons may take two rows."""


def _listed(listing: Listing, most: int) -> str:
    more = len(listing.items) - most
    return lines(
        f"**{listing.heading}**",
        *(f"- {item}" for item in listing.items[:most]),
        small(ngettext("And {count} more.", "And {count} more.", more)) if more > 0 else None,
    )


def _more_news() -> Button:
    return Button(_("More news"), route("more-news"), emoji="📬")


def _text(listings: Sequence[Listing], counts: Sequence[int]) -> str:
    return lines(
        "**" + _("📬 Your daily digest") + "**",
        *(_listed(each, count) for each, count in zip(listings, counts, strict=True) if count),
        small(_("To change the hour, or to stop it, use `/settings digest`.")),
    )


def _shares(sections: Sequence[Listing], news: Listing, cutter: Cutter) -> list[int]:
    """How many items of each there is room for. Each section has its first, and then all take turns."""
    listings, counts = [*sections, news], [*(1 for _section in sections), 0]
    growing = list(reversed(range(len(listings))))
    while growing:
        index = growing.pop(0)
        more = [count + (place == index) for place, count in enumerate(counts)]
        if counts[index] < len(listings[index].items) and cutter.fits(_text(listings, more), _DIGEST_ROOM):
            counts = more
            growing.append(index)
    return counts


def digest_screen(digest: Digest, cutter: Cutter) -> tuple[Screen, Told]:
    """A button leads to the rest of each list."""
    sections = [section_in_words(each, digest.user) for each in digest.sections]
    news = Listing(_("News"), [story_in_words(each.story, digest.user) for each in digest.news])
    counts = _shares(sections, news, cutter)
    buttons = [each.button for each in sections if each.button]
    rest = [_more_news()] if counts[-1] < len(news.items) else []
    turns = sum(counts[place] for place, each in enumerate(digest.sections) if isinstance(each, Turns))
    return Screen([_text([*sections, news], counts), [*buttons, *rest]]), Told(turns, counts[-1])


class MoreNews(Cog):
    @action("more-news")
    async def more_news(self, interaction: Interaction) -> None:
        """Each screenful is a message of its own, since what has been told can't be fetched again."""
        held = await self.app.digests.held_news(actor(interaction))
        if not held:
            await replies.tell(interaction, _("Nothing new."))
            return
        news = Listing(_("News"), [story_in_words(each.story, interaction.user.id) for each in held])
        cutter = await Cutter.of(self.bot, interaction.guild_id, (each.story.subject.thing for each in held))
        told = held[: max(cutter.most_that_fit(partial(_listed, news), len(held), ROOM), 1)]
        rest = [_more_news()] if len(told) < len(held) else []
        buttons = [*buttons_for([each.story for each in told]), *rest]
        await replies.show(interaction, Screen([_listed(news, len(told)), buttons], None), new=True)
        await self.app.digests.note_read(told)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(MoreNews(bot))
