"""Clan Lines' `Game`."""

import dataclasses
from collections.abc import Mapping, Sequence
from functools import partial

from bot.games.clanlines import words
from bot.games.clanlines.computer import ClanCoach, ClanComputer
from bot.games.clanlines.options import ClanOptions
from bot.games.clanlines.orders import ClanSteward
from bot.games.clanlines.reviews import ClanReviewer
from bot.games.clanlines.tutorial import ClanTutorial
from bot.locales import N_, _, ngettext, worded
from bot.matches.game.game import Emblem, Game
from bot.matches.game.parts import Artist, Kit, Practice
from bot.pictures import Picture
from bot.pictures.clanlines import warm_up
from bot.pictures.clans import CLANS
from bot.pictures.replay import clanlines_replay
from bot.printing import make_kit
from rules import clanlines
from rules.clanlines import Move, State, checkpoint
from rules.clanlines.moves import ChooseNumber, Leave, PlayMultiplier, Roll, Skip
from rules.game import Outcome


class _Practice(Practice[State, Move]):
    tests_recall = False

    def question_after(self, state: State, move: Move) -> tuple[int, int] | None:
        return state.roll if isinstance(move, Roll | ChooseNumber) else None


class _Artist(Artist[State]):
    def warm_up(self) -> None:
        warm_up()

    def animate(self, states: Sequence[State], emblems: Sequence[str], limit: int) -> Picture:
        return clanlines_replay(states, emblems, limit=limit)


class ClanLines(Game[State, Move, ClanOptions]):
    key = "clanlines"
    title = "Clan Lines"
    rules_by_version = {1: clanlines}
    options_type = ClanOptions
    seats = range(2, 5)
    emblems = {key: Emblem(clan.name, clan.emoji) for key, clan in CLANS.items()}
    team_keys = (N_("Clan Stag"), N_("Clan Thistle"), N_("Clan Eagle"), N_("Clan Salmon"))
    short_rounds = 12
    choices = {"rounds": {"0": N_("full game: until five in a row"), "12": N_("short game: 12 rounds")}}

    packer = checkpoint
    computer = ClanComputer()
    coach = ClanCoach()
    reviewer = ClanReviewer()
    steward = ClanSteward()
    practice = _Practice()
    tutorial = ClanTutorial()
    kit = Kit(partial(make_kit, "clanlines"))
    artist = _Artist()

    def options_for(self, ladder: str, wishes: Mapping[str, object]) -> ClanOptions:
        return ClanOptions(rounds=int(str(wishes.get("rounds") or 0)) or None)

    def is_ratable(self, options: ClanOptions) -> bool:
        return not options.own_dice

    def log_seen_by(self, log: tuple[str, ...], seat: int | None) -> tuple[str, ...]:
        """Cards are dealt in the setup, and a move names one only by playing it."""
        return log

    def notes(self, options: ClanOptions) -> list[str]:
        notes = [_("any square with the product")] if options.squares == "anywhere" else []
        notes += [ngettext("{count} round", "{count} rounds", options.rounds)] if options.rounds else []
        return [*notes, _("real dice")] if options.own_dice else notes

    def skipped_turn(self) -> Move:
        return Skip()

    def departure(self, seat: int) -> Move:
        return Leave(seat)

    def cut_short(self, state: State, outcome: Outcome) -> State:
        return dataclasses.replace(state, outcome=outcome)

    def choice_in(self, move: Move) -> Move:
        if isinstance(move, Roll):
            return move.choice
        return PlayMultiplier(move.die) if isinstance(move, PlayMultiplier) else move

    def emblem_taken(self, emblem: str) -> str:
        return _("Clan {clan} is taken. Pick another.", clan=worded(CLANS[emblem].name))

    def label(self, move: Move, *, conceal: bool) -> str:
        return words.label(move)

    def export(self, view: State | None, seat: int | None, emblems: Sequence[str]) -> dict[str, object]:
        if view is None:
            return {}
        return {
            "clans": list(emblems),
            "card_counts": [len(hand) for hand in view.hands],
            "hand": [] if seat is None else [card.value for card in view.hands[seat]],
            "rounds_left": view.rounds_left,
        }


CLAN_LINES = ClanLines()
