"""What a digest says."""

import re

from bot.locales import _, ngettext
from bot.notices.digest import Digest
from cogs.delivery.notice_text import that_fit
from cogs.match.wording import Listing, section_in_words, story_in_words
from cogs.ui.screen import Screen, lines, small

LISTED = 10
"""In each section but the news, which is told only once."""
_ROOM = 3700
"""Of its 4,000 characters. The rest is for its headings and small print."""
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
    listings = [section_in_words(each, digest.user) for each in digest.sections]
    sections = [_listed(each, LISTED) for each in listings]
    news = [story_in_words(each.story, digest.user) for each in digest.news]
    if sum(map(len, sections + news)) > _ROOM:
        # A link is longer than the words around it.
        sections, news = ([_LINK.sub(r"\1", text) for text in texts] for texts in (sections, news))
    told = len(that_fit(news, _ROOM - sum(map(len, sections))))
    blocks = [
        "**" + _("📬 Your daily digest") + "**",
        *sections,
        _listed(Listing(_("News"), news), told) if news else None,
        [each.button for each in listings if each.button],
        small(_("To change the hour, or to stop it, use `/settings digest`.")),
    ]
    return Screen(blocks), told
