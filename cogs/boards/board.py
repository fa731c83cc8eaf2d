"""The one public message of a match, whatever state it is in."""

from discord import ButtonStyle

from bot.clock import HOUR
from bot.matches.agreements import DRAW
from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from cogs.boards.endings import ending, rating_changes
from cogs.boards.invitation import invitation_screen, join_buttons, terms
from cogs.boards.registry import PRESENTERS
from cogs.ui.place import Abilities
from cogs.ui.screen import GREY, Block, Button, Screen, route
from cogs.ui.words import counted, listing, name, on, person, soon

_TAPS_ONLY = "-# Play this one with its buttons: commands here mean another match."


def match_screen(taken: Snapshot, abilities: Abilities, step: str = "") -> Screen:
    match = taken.match
    if match.status is Status.WAITING:
        return invitation_screen(match)
    if match.setup is None:
        return Screen([f"**{match.title}** · {ending(match)}"], GREY)
    if match.wants_thread:
        return thread_pointer(match, None)
    presenter, state = PRESENTERS[match.game], match.state
    conceal = presenter.conceals(taken)
    # A game that was cut short has no squares within reach.
    unmarked = conceal or (match.result is not None and state.outcome is None)
    notes = f"\n-# {' · '.join(terms(match))}" if terms(match) else ""
    wants_picture = match.options.style == "picture"
    top: list[Block] = [
        f"### {match.title}{notes}\n{presenter.players(match, state)}",
        presenter.position(match, state, picture=wants_picture and abilities.attach, conceal=unmarked),
    ]
    story = presenter.story(match, state, conceal=conceal)
    if match.result:
        text = _lines(story if match.log else None, ending(match), rating_changes(match))
        return Screen([*top, text, _afterwards(match)])
    prompt, controls = _turn(taken, step, conceal)
    small_print = _lines(
        _clock(taken), _TAPS_ONLY if match.taps_only else None, *_shortcomings(abilities, wants_picture)
    )
    now = _lines(prompt, _offer(match), small_print)
    return Screen([*top, _lines(story, match.remark), now, *controls, _offer_buttons(match), *_footer(match)])


def thread_pointer(match: Match, thread: int | None) -> Screen:
    where = f"Playing in <#{thread}>." if thread else "Opening a thread…"
    return Screen([f"**{match.title}** · {listing(map(name, match.seats))}\n{where}"])


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))


def _turn(taken: Snapshot, step: str, conceal: bool) -> tuple[str, list[Block]]:
    match, presenter = taken.match, PRESENTERS[taken.match.game]
    seat = match.state.to_move
    mover = match.seats[seat]
    who = f"{presenter.badge(match, match.state, seat)} **{name(mover)}"
    if mover.level:
        return f"{who} is thinking…**", []
    prompt, controls = presenter.controls(match, step, conceal=conceal)
    if match.ballot:
        return f"{who}, vote for your move.** {prompt}\n{_ballot(match)}", controls
    captain = f" (captain {person(mover.people[0])})" if mover.team and mover.people else ""
    return f"{who}{captain}, your turn.** {prompt}", controls


def _ballot(match: Match) -> str:
    assert match.ballot and match.mover and match.mover.team
    ballot, team = match.ballot, match.mover.team
    votes = len(ballot.votes)
    count = counted(votes, "vote") if team.role else f"{votes} of {counted(len(team.members), 'vote')}"
    if ballot.closes is None:
        return "🗳️ No votes yet. The first one starts a last countdown."
    return f"🗳️ **{count}** in. {'Extended: closes' if ballot.extended else 'Closes'} {soon(ballot.closes)}."


def _clock(taken: Snapshot) -> str | None:
    timetable = taken.timetable
    if timetable is None or timetable.clock is None:
        return None
    paused = " Their clock is paused while they're away." if timetable.player.away_until(taken.now) else ""
    if timetable.clock < HOUR:
        return f"-# ⏳ Time runs out {soon(timetable.deadline)}."
    return f"-# ⏳ Move by {on(timetable.deadline)}.{paused}"


def _shortcomings(abilities: Abilities, wants_picture: bool) -> list[str]:
    notes = []
    if wants_picture and not abilities.attach:
        notes.append("-# For a picture of the board, I need the Attach Files permission here.")
    if abilities.cannot_post_without:
        notes.append(f"-# To send reminders, I need the {abilities.cannot_post_without} permission here.")
    return notes


def _offer(match: Match) -> str | None:
    if match.proposal is None:
        return None
    who = listing(name(match.seats[seat]) for seat in match.proposal.agreed)
    return (
        f"🤝 {who} offered a draw." if match.proposal.kind == DRAW else f"↩️ {who} asked to take back a move."
    )


def _offer_buttons(match: Match) -> Block:
    if match.proposal is None:
        return None
    serial = match.proposal.serial
    return [
        Button(f"Accept {match.proposal.kind}", route("agree", match.id, serial), ButtonStyle.success),
        Button(f"Decline {match.proposal.kind}", route("refuse", match.id, serial)),
    ]


def _footer(match: Match) -> list[Block]:
    mover = match.mover
    thinking = mover is not None and mover.level is not None
    row = [] if thinking else PRESENTERS[match.game].extras(match)
    if match.is_solo and not thinking:
        row.append(Button("Hint", route("hint", match.id, match.version, 0), emoji="💡"))
    if match.ballot:
        row.append(Button("Close vote", route("count", match.id, match.version)))
    return [[*row, Button("More…", route("more", match.id))], join_buttons(match)]


def _afterwards(match: Match) -> Block:
    row = [] if match.tournament else [Button("Rematch", route("rematch", match.id), ButtonStyle.primary)]
    if match.log:
        row.append(Button("Replay", route("replay", match.id)))
    return [*row, *PRESENTERS[match.game].extras(match)]
