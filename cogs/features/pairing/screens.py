"""The form of **Find me a game**, and how someone's requests stand."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Self

from discord import ButtonStyle

from bot import limits
from bot.clock import spell_length
from bot.errors import Stale
from bot.features.pairing.model import CLOCKS, Pool
from bot.features.pairing.requests import Standing
from bot.features.pairing.service import Outlook
from bot.locales import _, duration, ngettext
from bot.locales.signs import separator
from bot.matches.game.registry import LADDERS, game_of
from bot.matches.model import Match, Options
from cogs.match.screens import buttons
from cogs.match.screens.solo import Wishes
from cogs.ui.screen import GOLD, GREEN, Block, Button, Menu, Screen, choices, lines, route, small
from cogs.ui.words import game_with, soon

_GAME_COUNTS = range(1, limits.PAIRED_GAMES + 1)
_USUAL_GAMES = 2


def _ladders() -> list[str]:
    return [ladder for ladder in LADDERS if 2 in game_of(ladder).seats]


@dataclass(frozen=True, slots=True)
class Form:
    """Each control carries all of it, as it would be after it is picked."""

    ladder: str
    clock: str
    games: int = _USUAL_GAMES

    @classmethod
    def usual(cls, outlook: Outlook) -> Self:
        """What most others are waiting for, so that a small server's few requests meet."""
        clock = outlook.usual_clock if outlook.usual_clock in CLOCKS else Options().clock
        pools = (Pool(ladder, each) for ladder in _ladders() for each in CLOCKS)
        slow = [pool for pool in pools if pool in outlook.looking and not pool.is_quick]
        return cls(*max(slow, key=outlook.looking.__getitem__, default=(_ladders()[0], clock)))

    @classmethod
    def read(cls, text: str) -> Self:
        ladder, clock, games = text.split(":")
        if ladder not in _ladders() or clock not in CLOCKS or int(games) not in _GAME_COUNTS:
            raise Stale(_("That choice is no longer on offer. Use `/play` to pick again."))
        return cls(ladder, clock, int(games))

    def __str__(self) -> str:
        return ":".join(map(str, astuple(self)))

    @property
    def pool(self) -> Pool:
        return Pool(self.ladder, self.clock)


def _clock_label(clock: str) -> str:
    return _("{length} a turn", length=spell_length(clock))


def _with_count(label: str, looking: int) -> str:
    return (
        f"{label}{separator()}" + ngettext("{count} looking", "{count} looking", looking)
        if looking
        else label
    )


def _menu(options: Mapping[Form, str], now: Form) -> Menu:
    """Shows the present choice while it is closed."""
    return Menu(options[now], [Button(label, route("seek-form", form)) for form, label in options.items()])


def form_screen(form: Form, outlook: Outlook) -> Screen:
    def looking_for(ladder: str) -> int:
        return sum(count for pool, count in outlook.looking.items() if pool.ladder == ladder)

    ladders = {
        replace(form, ladder=each): _with_count(LADDERS[each], looking_for(each)) for each in _ladders()
    }
    clocks = {
        replace(form, clock=each): _with_count(
            _clock_label(each), outlook.looking.get(Pool(form.ladder, each), 0)
        )
        for each in CLOCKS
    }
    counts = {
        replace(form, games=each): ngettext("Keep {count} game going", "Keep {count} games going", each)
        for each in _GAME_COUNTS
    }
    if form.pool.is_quick:
        wait = duration(form.pool.quick_wait)
        note = _("That is a quick clock, so I look for one game, for up to {length}.", length=wait)
    else:
        note = _("When a game ends I find you another, until you stop.")
    return Screen(
        [
            lines(
                "## " + _("Find me a game"),
                _("I pair you with someone here who wants the same game and clock."),
            ),
            _menu(ladders, form),
            _menu(clocks, form),
            None if form.pool.is_quick else _menu(counts, form),
            small(note),
            [Button(_("Start looking"), route("seek-ask", form), ButtonStyle.success), buttons.menu()],
        ]
    )


def _progress(now: Standing) -> str:
    if now.away_until:
        return _("Paused while you are away.")
    if not now.takes_challenges:
        return _("Paused while your settings let nobody challenge you.")
    if not now.has_room:
        return _("Paused until you finish a game: you have the most that I allow.")
    if now.request.pool.is_quick and now.lapses:
        return _("Looking. I stop {when}.", when=soon(now.lapses))
    counts = {"going": len(now.going), "games": now.request.games}
    if now.wanted:
        return _("Looking. Games going: {going} of {games}.", **counts)
    return _("Games going: {going} of {games}. I'll look again when one ends.", **counts)


def _label(pool: Pool) -> str:
    return f"{LADDERS[pool.ladder]}{separator()}{_clock_label(pool.clock)}"


def _listed(now: Standing) -> str:
    return lines(f"**{_label(now.request.pool)}**", small(_progress(now)))


def _controls(mine: Sequence[Standing]) -> list[Block]:
    if not mine:
        return [[Button(_("Find me a game"), route("seek")), buttons.menu()]]
    first = mine[0].request
    change = Button(_("Add or change…"), route("seek-form", Form(*first.pool, first.games)))
    if len(mine) == 1:
        return [[change, Button(_("Stop"), route("seek-stop", *first.pool)), buttons.menu()]]
    stops = [Button(_label(each.request.pool), route("seek-stop", *each.request.pool)) for each in mine]
    return [*choices(_("Stop looking for…"), stops, most_buttons=0), [change, buttons.menu()]]


def _main_button(mine: Sequence[Standing], found: Sequence[Match], user: int) -> list[Button]:
    if any(match.waits_on == user for match in found):
        return [buttons.play_my_turns()]
    waiting = [each.request.ladder for each in mine if each.wanted and game_of(each.request.ladder).computer]
    if not waiting:
        return []
    return [
        Button(_("Play the computer meanwhile"), route("solo", Wishes.usual(waiting[0])), ButtonStyle.primary)
    ]


def standing_screen(
    outlook: Outlook, user: int, found: Sequence[Match] = (), done: str | None = None
) -> Screen:
    mine = outlook.mine
    heading = ngettext("### ✅ I found you {count} game", "### ✅ I found you {count} games", len(found))
    promise = (
        _("I'll tell you when I find a game.")
        if outlook.takes_news
        else _("Your notices are off, so look for new games in `/play`.")
    )
    blocks = [
        lines(
            heading if found else "## " + _("Find me a game"),
            done,
            *(f"- {game_with(each, user)}" for each in found),
        ),
        lines(*map(_listed, mine)),
        promise if any(each.wanted for each in mine) else None,
        _main_button(mine, found, user),
        *_controls(mine),
    ]
    return Screen(blocks, GREEN if found else GOLD)
