"""The screens of `/settings`: how things stand, and a page for changing each by taps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot import calendar, limits
from bot.features.account import players
from bot.features.account.players import PlayerChoices, Profile
from bot.locales import N_, _, day_in_words, ngettext, pgettext, time_of_day
from bot.notices.digest import next_due
from cogs.ui.options import STYLES
from cogs.ui.screen import Button, Menu, Screen, choices, lines, route, small
from cogs.ui.speech import LANGUAGES, language_choice
from cogs.ui.words import soon

NOTICES = {"channel": N_("in the channel"), "dm": N_("by DM"), "off": N_("off")}
CHALLENGES = {"anyone": N_("anyone"), "known": N_("people I have played"), "nobody": N_("nobody")}
NEED_A_ZONE = ("quiet_hours", "digest", "away_until")
_SWITCH = {"on": N_("on"), "off": N_("off")}
_HOURS = range(24)


@dataclass(frozen=True, slots=True)
class _Setting:
    title: str
    value: str
    about: str
    options: Sequence[Button]
    """A menu, if they are many."""
    prompt: str = ""
    undo: Button | None = None
    in_use: bool = True
    """Otherwise the overview leaves it to the menu."""
    applies: bool = True
    """Otherwise the menu leaves it out too."""


def _clock(hour: int) -> str:
    return f"{hour % 24:02}:00"


def _one_of(
    option: str, title: str, about: str, values: Mapping[str, str], current: str, *, again: bool = False
) -> _Setting:
    """With `again`, the present value is on offer too."""
    options = [
        Button(_(shown), route("set", option, value))
        for value, shown in values.items()
        if value != current or again
    ]
    return _Setting(title, _(values[current]), about, options, _("Pick one…"))


def _switch(option: str, title: str, about: str, on: bool) -> _Setting:
    other = Button(_("Turn off") if on else _("Turn on"), route("set", option, "off" if on else "on"))
    return _Setting(title, _(_SWITCH["on" if on else "off"]), about, [other])


def _quiet_hours(profile: Profile) -> _Setting:
    quiet = profile.player.quiet
    return _Setting(
        _("Quiet hours"),
        _("{start} to {end}", start=time_of_day(quiet[0]), end=time_of_day(quiet[1]))
        if quiet
        else pgettext("quiet hours", "none"),
        _("No pings in these hours from games with a clock of a day or more. The clock keeps running."),
        [Button(time_of_day(hour * 60), route("quiet-from", hour)) for hour in (*_HOURS[18:], *_HOURS[:18])],
        _("Quiet from…"),
        Button(_("Turn off"), route("set", "quiet_hours", "off")) if quiet else None,
        in_use=quiet is not None,
        applies=quiet is not None or profile.player.notices != "off",
    )


def _digest(profile: Profile) -> _Setting:
    at = profile.player.digest
    return _Setting(
        _("Daily digest"),
        _(_SWITCH["off"]) if at is None else time_of_day(at),
        _("One DM a day in place of notices, for games with a clock of a day or more."),
        [
            Button(time_of_day(hour * 60), route("set", "digest", _clock(hour)))
            for hour in (*_HOURS[6:], *_HOURS[:6])
        ],
        _("Send it at…"),
        None if at is None else Button(_("Turn off"), route("set", "digest", "off")),
        in_use=at is not None,
    )


def _away(profile: Profile) -> _Setting:
    player, now = profile.player, profile.now
    back, days = player.away_until(now), players.days_to_return(player, now)
    return _Setting(
        pgettext("on holiday", "Away"),
        _("until {day}", day=day_in_words(player.day_at(back))) if back else _(_SWITCH["off"]),
        lines(_("Pauses your clocks of a day or more."), _days_left(profile)),
        [Button(day_in_words(day), route("set", "away_until", day.isoformat())) for day in days],
        _("I'm back on…"),
        Button(_("I'm back"), route("set", "away_until", "back")) if back else None,
        in_use=back is not None,
        applies=bool(back or days),
    )


def _days_left(profile: Profile) -> str:
    left = players.away_days_left(profile.player, profile.now)
    return ngettext("{count} day left this year", "{count} days left this year", left)


def _settings(profile: Profile) -> dict[str, _Setting]:
    """By the options of `/settings`."""
    player = profile.player
    picked = {
        "notices": (
            _("Turn notices"),
            _("Where to tell you of your turns and your news"),
            NOTICES,
            player.notices,
        ),
        "style": (_("Private boards"), _("How boards that only you see are shown"), STYLES, player.style),
        "challenges": (_("Who may challenge me"), "", CHALLENGES, player.challenges),
        "language": (
            _("Language"),
            _("The language of messages that are just for you"),
            LANGUAGES,
            language_choice(player.language),
        ),
    }
    switched = {
        "practice": (_("Quiz mode"), _("Work out your own products in every game"), player.practice),
        "confirm": (
            _("Confirm my moves"),
            _("See each move privately on the board before it is played"),
            player.confirm,
        ),
        "leaderboard": (_("Show me on leaderboards"), "", player.listed),
    }
    retries_dm = player.notices == "dm" and player.dm_closed
    return {
        "notices": _one_of("notices", *picked.pop("notices"), again=retries_dm),
        "quiet_hours": _quiet_hours(profile),
        "digest": _digest(profile),
        "away_until": _away(profile),
        **{option: _switch(option, *details) for option, details in switched.items()},
        **{option: _one_of(option, *details) for option, details in picked.items()},
    }


def _line(setting: _Setting) -> str:
    return _("{setting}: {value}", setting=setting.title, value=f"**{setting.value}**")


def _notes(profile: Profile) -> dict[str, str | None]:
    """Small print, by the option that it stands under."""
    player, notices, digest = profile.player, None, None
    if player.notices == "dm" and player.dm_closed:
        notices = _("Discord refused my last DM to you, so notices go to the channel. I try again each day.")
    elif player.notices == "off":
        notices = _("With notices off, you can run out of time without a warning.")
    if player.takes_digest and (due := next_due(player, profile.now)) is not None:
        digest = _("The next is {when}.", when=soon(due))
    elif player.digest is not None and player.notices != "dm":
        digest = _("Discord refused my last DM to you. I try again each day, so check that they are open.")
    return {"notices": notices, "digest": digest, "away_until": _days_left(profile)}


def overview(profile: Profile, chosen: PlayerChoices) -> Screen:
    """What has just been chosen is said back, even if it is off."""
    heading = _("Your settings") if chosen == PlayerChoices() else _("✅ Settings saved")
    player, settings, notes = profile.player, _settings(profile), _notes(profile)
    shown = [
        lines(_line(each), small(notes.get(option)))
        for option, each in settings.items()
        if each.in_use or getattr(chosen, option) is not None
    ]
    if player.has_zone or any(settings[option].in_use for option in NEED_A_ZONE):
        shown.append(_("Time zone: **{zone}**", zone=calendar.zone_label(player.zone)))
    changes = [
        Button(each.title, route("setting", option)) for option, each in settings.items() if each.applies
    ]
    changes.append(Button(_("Time zone…"), route("zone-ask", 0)))
    row = [*filter(None, [settings["away_until"].undo]), Button(_("Blocked people…"), route("blocks"))]
    return Screen([lines(f"### {heading}", *shown), Menu(_("Change a setting…"), changes), row], None)


def page(profile: Profile, option: str) -> Screen:
    setting = _settings(profile)[option]
    return Screen(
        [
            lines(_line(setting), *map(small, setting.about.splitlines())),
            *choices(setting.prompt, setting.options, most_buttons=3),
            [*filter(None, [setting.undo]), Button(_("Back"), route("settings"))],
        ]
    )


def quiet_until(start: int) -> Screen:
    ends = [
        Button(time_of_day(hour % 24 * 60), route("set", "quiet_hours", f"{_clock(start)}-{_clock(hour)}"))
        for hour in range(start + 1, start + 1 + limits.QUIET_HOURS_A_DAY)
    ]
    question = _("**Quiet from {start} until when?**", start=time_of_day(start * 60))
    return Screen(
        [question, Menu(_("Pick one…"), ends), [Button(_("Back"), route("setting", "quiet_hours"))]]
    )
