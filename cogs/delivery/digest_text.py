"""What a digest says."""

import re

from bot.features.classes.news import OpenHomework
from bot.locales import _, ngettext
from bot.notices.digest import Digest, Turns
from cogs.delivery.notice_text import that_fit
from cogs.delivery.wording import Listing, section_in_words, story_in_words
from cogs.features.classes.buttons import my_homework
from cogs.match.screens.buttons import play_my_turns
from cogs.ui.screen import Screen, lines, small

LISTED = 10
"""In each section but the news, which is told only once."""
_ROOM = 3700
"""Of a message's 4,000 characters. The rest is for its headings and small print."""
_LINK = re.compile(r"\[([^\]]*)\]\(https://[^)]*\)")


def _listed(listing: Listing, most: int) -> str:
    more = len(listing.items) - most
    return lines(
        f"**{listing.heading}**",
        *(f"- {item}" for item in listing.items[:most]),
        small(ngettext("And {count} more.", "And {count} more.", more)) if more > 0 else None,
    )


def digest_screen(digest: Digest) -> tuple[Screen, int]:
    """And how much of its news it tells."""
    sections = [_listed(section_in_words(each, digest.user), LISTED) for each in digest.sections]
    news = [story_in_words(each.story, digest.user) for each in digest.news]
    if sum(map(len, sections + news)) > _ROOM:
        # A link is longer than the words around it.
        sections, news = ([_LINK.sub(r"\1", text) for text in texts] for texts in (sections, news))
    told = len(that_fit(news, _ROOM - sum(map(len, sections))))
    has_turns = any(isinstance(each, Turns) for each in digest.sections)
    blocks = [
        "### " + _("📬 Your daily digest"),
        *sections,
        _listed(Listing(_("News"), news), told) if news else None,
        [play_my_turns()] if has_turns else None,
        [my_homework()] if any(isinstance(each, OpenHomework) for each in digest.sections) else None,
        small(_("To change the hour, or to stop it, use `/settings digest`.")),
    ]
    return Screen(blocks), told
