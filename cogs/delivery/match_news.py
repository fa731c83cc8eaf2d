"""The news of matches, in words."""

from bot.locales import N_, _, listing, ngettext
from bot.matches import inbox
from bot.matches import match_news as news
from bot.matches.actions import agreements
from bot.matches.actions.agreements import DRAW, TAKEBACK
from bot.matches.model import Ending, Match, Status
from bot.notices.digest import Turns
from bot.people.person import mention
from cogs.match.screens.buttons import play_my_turns
from cogs.match.screens.endings import ending, how_it_ended
from cogs.match.screens.offers import offer_text
from cogs.match.wording import Listing, news_text, section_text
from cogs.ui.words import link, name, opponents, soon

_ANSWERS = {
    (DRAW, "declined"): N_("🤝 The draw was turned down in {game} with {opponents}."),
    (DRAW, "lapsed"): N_("🤝 {game} with {opponents} went on, so the draw is no longer on offer."),
    (TAKEBACK, "accepted"): N_("↩️ Your move was taken back in {game} with {opponents}."),
    (TAKEBACK, "declined"): N_("↩️ The takeback was turned down in {game} with {opponents}."),
    (TAKEBACK, "lapsed"): N_("↩️ {game} with {opponents} went on, so the takeback has lapsed."),
}


def _about(match: Match, reader: int | None) -> dict[str, str]:
    return {"game": link(match, match.title), "opponents": opponents(match, reader)}


@news_text(news.Ended)
def _ended(piece: news.Ended, match: Match, reader: int | None) -> str:
    result, about = match.result, _about(match, reader)
    assert result is not None
    seat = None if reader is None else match.seat_of(reader)
    if seat is None or len(match.seats) == 1:
        return _("{game}: {what}", game=about["game"], what=ending(match))
    if result.cancelled:
        return _("{game} with {opponents}: {what}", what=ending(match), **about)
    if result.winner == seat:
        headline = _("🏆 You won {game} against {opponents}!", **about)
    elif result.winner is None and seat in match.playing:
        headline = _("🤝 You drew {game} against {opponents}.", **about)
    elif result.winner is not None and len(match.seats) == 2:
        headline = _("You lost {game} to {opponents}.", **about)
    else:
        return _join(_("{game} with {opponents}: {what}", what=ending(match), **about), _rating(match, seat))
    timed_out = result.reason is Ending.TIME and result.cause == seat
    return _join(
        headline, _("Your time ran out.") if timed_out else how_it_ended(match), _rating(match, seat)
    )


def _rating(match: Match, seat: int) -> str | None:
    if match.result is None or seat not in match.result.ratings:
        return None
    old, new = match.result.ratings[seat]
    if new == old:
        return _("Your rating stays at {rating}.", rating=new)
    return _("Your rating is now {rating} ({change:+}).", rating=new, change=new - old)


def _join(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


@news_text(news.Skipped)
def _skipped(piece: news.Skipped, match: Match, reader: int | None) -> str:
    return _(
        "Your time ran out in {game} with {opponents}, so your turn was skipped. "
        "Play your next one to stay in.",
        **_about(match, reader),
    )


@news_text(news.Removed)
def _removed(piece: news.Removed, match: Match, reader: int | None) -> str:
    return _(
        "Your time ran out twice, so {game} with {opponents} goes on without you.", **_about(match, reader)
    )


@news_text(news.TableReady)
def _table_ready(piece: news.TableReady, match: Match, reader: int | None) -> str:
    return _(
        "Your {game} table has enough players. Tap **Start** when you like.", game=link(match, match.title)
    )


@news_text(news.Begun)
def _begun(piece: news.Begun, match: Match, reader: int | None) -> str:
    return _("Your table is ready: {game} with {opponents} has begun.", **_about(match, reader))


@news_text(news.GuestDeclined)
def _guest_declined(piece: news.GuestDeclined, match: Match, reader: int | None) -> str:
    return _("One of your guests declined. {game} goes ahead with {opponents}.", **_about(match, reader))


@news_text(news.RoundBegan, play_my_turns)
def _round_began(piece: news.RoundBegan, match: Match, reader: int | None) -> str:
    if piece.replay:
        return _("Your tournament game is being replayed: {game} with {opponents}.", **_about(match, reader))
    return _("Your next tournament game has begun: {game} with {opponents}.", **_about(match, reader))


@news_text(news.AskedToJoin)
def _asked_to_join(piece: news.AskedToJoin, match: Match, reader: int | None) -> str:
    assert reader is not None
    askers = [mention(each.user) for each in match.requests_to(reader)]
    return ngettext(
        "🙋 {players} asks to join your side in {game}. Answer with **Requests**, under the board.",
        "🙋 {players} ask to join your side in {game}. Answer with **Requests**, under the board.",
        len(askers),
        players=listing(askers),
        game=link(match, match.title),
    )


@news_text(news.RequestAnswered)
def _request_answered(piece: news.RequestAnswered, match: Match, reader: int | None) -> str:
    about = {"team": name(match, piece.seat), "game": link(match, match.title)}
    if piece.welcome:
        return _("✅ {team} has let you in. You can now play in {game}.", **about)
    return _("{team} isn't taking you on this time. You can still watch {game}.", **about)


@news_text(news.Offered)
def _offered(piece: news.Offered, match: Match, reader: int | None) -> str:
    proposal = agreements.on_offer(match, piece.offer)
    assert proposal is not None
    return _join(offer_text(match, proposal), _("Answer in {game}.", game=link(match, match.title)))


@news_text(news.OfferAnswered)
def _answered(piece: news.OfferAnswered, match: Match, reader: int | None) -> str:
    return _(_ANSWERS[piece.offer, piece.answer], **_about(match, reader))


@section_text(Turns)
def _turns(turns: Turns, reader: int) -> Listing:
    items = []
    for each in turns.waiting:
        about, timetable = _about(each.match, reader), each.timetable
        if each.match.status is Status.WAITING:
            items.append(_("{game} with {opponents}: you're invited.", **about))
        elif not inbox.may_move(each.match, reader):
            items.append(_("{game} with {opponents}: an offer waits for your answer.", **about))
        elif timetable and timetable.clock:
            items.append(
                _("{game} with {opponents}: time runs out {when}.", when=soon(timetable.deadline), **about)
            )
        else:
            items.append(_("{game} with {opponents}: no clock.", **about))
    return Listing(_("Your turn"), items, play_my_turns())
