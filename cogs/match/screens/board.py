"""The one public message of a match, whatever state it is in."""

from discord import ButtonStyle

from bot.clock import HOUR
from bot.locales import _, listing, pgettext
from bot.matches.model import Ending, Match, Status
from bot.matches.snapshot import Snapshot
from bot.people.person import mention
from cogs.match.presenter import MatchView
from cogs.match.screens import ballots, levels
from cogs.match.screens.buttons import review_buttons
from cogs.match.screens.endings import ending, rating_changes, remarked
from cogs.match.screens.invitation import invitation_screen, join_buttons, terms
from cogs.match.screens.offers import offer_blocks
from cogs.match.screens.planned import planned_replies
from cogs.ui.place import Abilities, permission_name
from cogs.ui.screen import GREY, Block, Button, Screen, Style, lines, route, small
from cogs.ui.words import event_note, name, on, soon


def match_screen(
    snapshot: Snapshot, abilities: Abilities, style: Style | None = None, seat: int | None = None
) -> Screen:
    """For everyone, in the match's own style. For a private copy, give the reader's style and seat."""
    match = snapshot.match
    wanted = style or Style(match.options.style)
    if match.status is Status.WAITING:
        return invitation_screen(match, _guest_note(snapshot) or _no_reminders(abilities))
    if match.play is None or match.is_damaged:
        return Screen([f"**{match.title}** · {ending(match)}"], GREY)
    if match.wants_thread and not match.thread_is_late:
        return thread_pointer(match, None)
    view = MatchView(match, wanted.possible(pictures=abilities.pictures), seat, match.last_position)
    conceal = view.conceals(snapshot)
    # A game that was cut short has no squares within reach.
    unmarked = conceal or (match.result is not None and match.state.outcome is None)
    notes = filter(None, [event_note(snapshot.event), *levels.played_at(match, seat), *terms(match)])
    heading = lines(f"### {match.title}", small(" · ".join(notes)), view.players())
    board, story = view.board(conceal=unmarked), view.story(conceal=conceal)
    planned = planned_replies(view, match)
    if match.result:
        last_vote = remarked(match) if match.result.reason is Ending.PLAYED_OUT else None
        text = lines(
            story if match.log else None,
            planned,
            last_vote,
            ending(match, view.style),
            view.progress(),
            rating_changes(match),
            levels.how_it_moved(match, seat),
        )
        return Screen([heading, board, text, *_afterwards(match, view, seat)])
    prompt, controls = _turn(view, match, conceal)
    small_print = (
        _clock(snapshot),
        _("Discord is slow to open a thread. Play here, and I'll move the game when it has.")
        if match.wants_thread
        else None,
        _no_picture(abilities) if wanted is Style.PICTURE else None,
        _guest_note(snapshot) or _no_reminders(abilities),
    )
    now = lines(view.progress(), planned, remarked(match), prompt, *map(small, small_print))
    # The story goes above, so that a phone's screen holds the board and all its buttons.
    return Screen([heading, story, board, now, *controls, *_footer(snapshot, view), *offer_blocks(match)])


def thread_pointer(match: Match, thread: int | None) -> Screen:
    where = _("Playing in {thread}.", thread=f"<#{thread}>") if thread else _("Opening a thread…")
    return Screen([f"**{match.title}** · {listing(name(match, seat) for seat in match.seats)}\n{where}"])


def _turn(view: MatchView, match: Match, conceal: bool) -> tuple[str, list[Block]]:
    seat = match.state.to_move
    badge, mover, who = view.badge(seat), match.seats[seat], name(match, seat)
    if mover.level:
        return f"{badge} " + _("**{player} is thinking…**", player=who), []
    prompt, controls = view.controls(match.step, conceal=conceal)
    if match.ballot:
        call = _("**{team}, vote for your move.**", team=who)
    elif mover.team and mover.people:
        call = _("**{team} (captain {captain}), your turn.**", team=who, captain=mention(mover.people[0]))
    else:
        call = _("**{player}, your turn.**", player=who)
    return lines(f"{badge} {call} {prompt}", ballots.progress(match)), controls


def _clock(snapshot: Snapshot) -> str | None:
    timetable = snapshot.timetable
    if timetable is None or timetable.clock is None:
        return None
    if (ballot := snapshot.match.ballot) and ballot.closes and ballot.closes < timetable.deadline:
        # The vote's own countdown is the one that matters.
        return None
    if timetable.clock < HOUR:
        return _("⏳ Time runs out {when}.", when=soon(timetable.deadline))
    deadline = _("⏳ Move by {when}.", when=on(timetable.deadline))
    return f"{deadline} " + _("Their clock is paused while they're away.") if snapshot.is_paused else deadline


def _no_picture(abilities: Abilities) -> str | None:
    if not abilities.attach:
        return _("For a picture of the board, I need the Attach Files permission here.")
    return _("Discord isn't taking my pictures here just now.") if abilities.uploads_refused else None


def _no_reminders(abilities: Abilities) -> str | None:
    if abilities.invite:
        return _(
            "I can't send reminders here, as only my commands were added to this server. "
            "A manager can [add the bot too]({link}).",
            link=f"<{abilities.invite}>",
        )
    if missing := abilities.cannot_post_without:
        return _(
            "To send reminders, I need the {permission} permission here.", permission=permission_name(missing)
        )
    return None


def _footer(snapshot: Snapshot, view: MatchView) -> list[Block]:
    match, mover = snapshot.match, snapshot.match.mover
    thinking = mover is not None and mover.level is not None
    row = [] if thinking else view.extras()
    if match.is_solo and match.kind.coach and not thinking:
        row.append(Button(_("Hint"), route("hint", match.id, match.version, 0), emoji="💡"))
    if match.ballot:
        row.append(Button(_("Close vote"), route("count", match.id, match.version)))
    if waiting := match.open_requests:
        row.append(
            Button(_("Requests ({count})", count=len(waiting)), route("requests", match.id), emoji="🙋")
        )
    if view.style is not Style.WORDS and any(
        player.style == Style.WORDS for player in snapshot.movers.values()
    ):
        row.append(Button(_("Board in words"), route("frame", match.id, len(match.log))))
    return [[*row, Button(_("More…"), route("more", match.id))], join_buttons(match)]


def _afterwards(match: Match, view: MatchView, seat: int | None) -> list[Block]:
    rematch = Button(_("Rematch"), route("rematch", match.id), ButtonStyle.primary)
    replay = Button(pgettext("watch a finished game again", "Replay"), route("replay", match.id))
    looking_back = [*([replay] if match.log else []), *review_buttons(match), *view.extras()]
    if match.result and match.result.refit:
        # A phone has room for two rows, and a private game adds its own buttons to the second.
        return [levels.around(rematch, match, seat), levels.offer_of_practice(match) or looking_back]
    return [looking_back if match.tournament else [rematch, *looking_back]]


def _guest_note(snapshot: Snapshot) -> str | None:
    """About reminders, in a chat that the bot is not in."""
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
