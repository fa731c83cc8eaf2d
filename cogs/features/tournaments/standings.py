"""A knockout's rounds, and a round robin's crosstable."""

from collections.abc import Mapping

from bot.features.tournaments import divisions, draw
from bot.features.tournaments.model import Pairing, Tournament
from bot.locales import N_, _, listing, pgettext, series
from bot.locales.signs import separator
from bot.matches.model import Status
from bot.people.person import Person, mention
from bot.pictures import crosstable
from cogs.ui.screen import Block, Style, lines, small

_STAGES = (N_("Final"), N_("Semi-finals"), N_("Quarter-finals"))
_WON = {
    "played": N_("✅ {winner} beat {loser}"),
    "time": N_("✅ {winner} beat {loser} (on time)"),
    "left": N_("✅ {winner} wins: {loser} withdrew"),
    "withdrawal": N_("✅ {winner} wins: {loser} withdrew"),
    "walkover": N_("✅ {winner} wins: {loser} withdrew (walkover)"),
    "no-show": N_("✅ {winner} beat {loser} (no-show)"),
    "lot": N_("✅ {winner} beat {loser} (by lot)"),
}
_RESULTS = {1.0: N_("beat {players}"), 0.5: N_("drew with {players}"), 0.0: N_("lost to {players}")}
_MOVES = {divisions.UP: N_("going up"), divisions.DOWN: N_("going down")}
_MOST_SPELLED_OUT = 12
"""Among more players, naming everyone's opponents would not fit in a message."""


def pairing_line(pairing: Pairing, threads: Mapping[int, int], *, is_void: bool = False) -> str:
    first, second = map(mention, pairing.players)
    pair = _("{first} v {second}", first=first, second=second)
    if pairing.settled is None:
        thread = threads.get(pairing.match) if pairing.match else None
        line = _("⏳ {pair} in {thread}", pair=pair, thread=f"<#{thread}>") if thread else f"⏳ {pair}"
        return f"{line} " + pgettext("a drawn game is played again", "(replay)") if pairing.replayed else line
    if pairing.winner is None or is_void:
        return _("▫️ {pair}: not played", pair=pair)
    return _(_WON[pairing.settled], winner=mention(pairing.winner), loser=mention(pairing.loser))


def rounds(tournament: Tournament, threads: Mapping[int, int]) -> list[Block]:
    """The latest comes first. If nobody ever moved, no line names a winner."""
    is_void = tournament.status is Status.FINISHED and draw.nobody_moved(tournament)
    blocks: list[Block] = []
    for to_go, number in enumerate(range(tournament.rounds, 0, -1)):
        pairings = draw.by_slot(tournament, number).values()
        games = [pairing_line(each, threads, is_void=is_void) for each in pairings if len(each.players) == 2]
        byes = [mention(each.players[0]) for each in pairings if len(each.players) == 1]
        title = _(_STAGES[to_go]) if to_go < len(_STAGES) else _("Round {number}", number=number)
        if games or byes:
            blocks.append(
                lines(
                    f"**{title}**", *games, small(_("Bye: {players}", players=series(byes))) if byes else None
                )
            )
    return blocks


def _in_words(taken: Mapping[Person, float], players: int) -> str:
    if players > _MOST_SPELLED_OUT:
        return crosstable.tally(list(taken.values()))
    met = {score: [mention(other) for other, got in taken.items() if got == score] for score in _RESULTS}
    return "; ".join(_(_RESULTS[score], players=listing(others)) for score, others in met.items() if others)


def table(tournament: Tournament, style: Style) -> list[Block]:
    """The list gives the names for the picture's numbers."""
    ranked, taken = draw.standings(tournament), draw.scores(tournament)
    has_results = any(taken.values())
    moves = divisions.movements(tournament) if tournament.division and has_results else {}
    listed = []
    for number, standing in enumerate(ranked, start=1):
        user = standing.user
        line = f"**{number}.** {mention(user)}{separator()}{crosstable.points_text(standing.points)}"
        if user in tournament.withdrawn:
            line += " " + pgettext("after the name of a player", "(withdrew)")
        elif step := moves.get(user):
            line += f"{separator()}*{_(_MOVES[step])}*"
        if style is Style.WORDS and taken[user]:
            line += f"{separator()}{_in_words(taken[user], len(ranked))}"
        listed.append(line)
    scores = [[taken[row.user].get(column.user) for column in ranked] for row in ranked]
    return [crosstable.draw(scores) if style is Style.PICTURE and has_results else None, lines(*listed)]
