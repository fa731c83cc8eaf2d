"""Clan Lines' words, pictures and controls. This module is the game's `Presenter`."""

from collections.abc import Sequence

from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from bot.pictures import Picture, clanlines
from bot.pictures.clans import CLANS
from bot.pictures.replay import clanlines_replay
from cogs.clanlines import controls as turn_controls
from cogs.clanlines import story as telling
from cogs.clanlines.story import clans, emblem
from cogs.ui.screen import Button, Grid, route
from cogs.ui.words import counted, name
from rules.clanlines import State

controls, label, story = turn_controls.controls, telling.label, telling.story

RULES = """\
### How to play Clan Lines
Get **your five pieces in a row**: across, down or diagonally.
- Pick two dice and roll. Low dice show 1 to 6, and high dice 7 to 12.
- A roll of 9 and 4 gives two squares: row 9, column 4 and row 4, column 9. Use one.
- **Free square:** put a piece there.
- **Someone else's piece:** take its place. It comes back on their next roll.
- **Your own piece:** put another next to it, or nudge it one step.
- Once all five are on, move any one of them, or pass.
**Power cards.** Make a new row of three or four and you win a secret card. With all five pieces on the \
board you can play one a turn: *Choose a multiplier*, *Remove a piece*, *Nudge a piece* or *Roll again*.
-# Tip: high + low reaches half of the board, so rows there are the easiest to aim for."""


def variant_notes(match: Match) -> list[str]:
    notes = ["any square with the product"] if match.options.squares == "anywhere" else []
    return [*notes, "real dice"] if match.options.own_dice else notes


def badge(match: Match, state: State, seat: int) -> str:
    return emblem(match, seat)


def players(match: Match, state: State) -> str:
    lines = []
    for index, (seat, clan) in enumerate(zip(match.seats, clans(match), strict=True)):
        cards = f" · {counted(len(state.hands[index]), 'card')}" if state.hands[index] else ""
        gone = "" if index in state.playing else " · left"
        lines.append(f"{CLANS[clan].emoji} {CLANS[clan].name}: {name(seat)}{cards}{gone}")
    return "\n".join(lines)


def conceals(taken: Snapshot) -> bool:
    return bool(taken.match.questions)


def position(match: Match, state: State, *, picture: bool, conceal: bool) -> Picture | str:
    return board(state, clans(match), picture=picture, conceal=conceal)


def board(state: State, seated: Sequence[str], *, picture: bool, conceal: bool = False) -> Picture | str:
    view = state.view(None)
    if picture:
        return clanlines.draw(view, seated, marks=not conceal)
    return Grid(clanlines.grid(view, seated, marks=not conceal))


def extras(match: Match) -> list[Button]:
    anyone_holds_one = match.status is Status.ACTIVE and any(match.state.hands)
    return [Button("My cards", route("hand", match.id), emoji="🃏")] if anyone_holds_one else []


def animate(match: Match, states: Sequence[State], limit: int) -> Picture:
    return clanlines_replay(states, clans(match), limit=limit)
