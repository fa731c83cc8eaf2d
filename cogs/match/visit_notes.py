"""What a board says about reminders in a chat that the bot is not in."""

from bot.locales import _, listing
from bot.matches.snapshot import Snapshot
from bot.people.person import mention


def about_reminders(snapshot: Snapshot) -> str | None:
    match = snapshot.match
    if match.visit is None:
        return None
    if snapshot.out_of_earshot:
        return _(
            "🔕 I can't remind {player}: my DMs don't get through. Give them a nudge! "
            "Nobody loses on time without a warning.",
            player=listing(map(mention, snapshot.out_of_earshot)),
        )
    if all(seat.moved or seat.level for seat in match.seats):
        return None
    return _("I'm only a guest in this chat, so reminders come by DM, if I can reach you.")
