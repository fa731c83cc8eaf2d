"""Plays moves through the cogs, as a person would: by taps or by commands."""

from random import Random

from bot import limits
from rules.clanlines import moves as m
from rules.clanlines.parts import LETTERS
from rules.lineoffour import Cover, Swap
from tests.support.players import line_builder

FIRST_PLAYER_WINS = ("4x7", "1x4", "4x8", "3x8", "3x9", "5x9", "5x6")


def person_to_move(world, match, people=()):
    everyone = (*people, world.ann, world.bob, world.cat, world.dan)
    return next(person for person in everyone if person.id == match.mover.user)


def any_move(match, rng):
    state = match.state
    return line_builder(state, rng) if match.game == "clanlines" else rng.choice(state.legal_moves())


def long_lines(state, count):
    """Planned lines of Line of Four, each as long as may be and with a first move of its own."""
    rng = Random(0)

    def line_from(move):
        after, moves = state.apply(move), [move]
        while len(moves) < limits.MOVES_IN_A_LINE:
            quiet = [each for each in after.legal_moves() if not after.apply(each).outcome]
            if not quiet:
                return line_from(move)
            moves.append(rng.choice(quiet))
            after = after.apply(moves[-1])
        return " ".join(map(str, moves))

    return [line_from(move) for move in state.legal_moves()[:count]]


def _offers(message, step):
    return any(route.endswith(f":{step}") for _label, route, _menu in message.controls)


async def tap_move(world, person, match, move):
    board = world.board_of(match)
    if isinstance(move, m.CardPlay):
        return await _tap_card(person, board, move)
    if isinstance(move, Cover) and match.state.markers == (0, 0):
        await person.tap(str(move.low), board)
    elif isinstance(move, m.Nudge):
        await person.tap(f"nudge:{move.square}", board)
    elif isinstance(move, m.Place) and _offers(board, f"to:{move.square}"):
        await person.tap(f"to:{move.square}", board)
    return await person.tap(f"{match.version}:{move}", board)


async def answer_offer(person, label, board=None):
    return await person.tap(label, (await person.tap("Offer…", board)).message)


async def _tap_card(person, board, move):
    hand = (await person.tap("My cards", board)).message
    assert hand.private
    card = str(move).split(":")[1]
    if card != "again" and _offers(hand, card):
        await person.tap(card, hand)
    if card == "nudge":
        await person.tap(f"nudge:{move.square}", hand)
    return await person.tap(str(move), hand)


def command_for(move):
    match move:
        case m.Roll(first, second):
            return "clanlines roll", {"first": first.value, "second": second.value}
        case m.Place(square, piece):
            return "clanlines place", {"square": str(square), "piece": LETTERS[piece]}
        case m.Nudge(square, way):
            return "clanlines nudge", {"square": str(square), "direction": str(way)}
        case m.Pass():
            return "clanlines pass", {}
        case m.PlayMultiplier(die):
            return "clanlines card", {"name": "multiplier", "die": die.value}
        case m.ChooseNumber(number):
            return "clanlines card", {"name": "multiplier", "number": number}
        case m.PlayRemove(square):
            return "clanlines card", {"name": "remove", "square": str(square)}
        case m.PlayNudge(square, way):
            return "clanlines card", {"name": "nudge", "square": str(square), "direction": str(way)}
        case m.PlayAgain():
            return "clanlines card", {"name": "again"}
        case Swap():
            return "lineoffour swap", {}
    return "lineoffour move", {"factors": str(move)}


async def type_move(world, person, match, move):
    name, options = command_for(move)
    return await person.slash(name, world.channel_of(match), **options)


async def reload(world, match):
    return (await world.look(match.id)).match


async def play_on(world, match, how=tap_move, *, moves=1000, seed=0, people=()):
    """Plays for whoever is to move, until the match ends or so many moves are made."""
    rng = Random(seed)
    for _ in range(moves):
        match = await reload(world, match)
        if match.result:
            return match
        reply = await how(world, person_to_move(world, match, people), match, any_move(match, rng))
        assert len((await reload(world, match)).log) > len(match.log), reply.text
    return await reload(world, match)


async def play_line(world, match, notations=FIRST_PLAYER_WINS, people=()):
    """Types these Line of Four moves."""
    for notation in notations:
        match = await reload(world, match)
        await type_move(world, person_to_move(world, match, people), match, notation)
    return await reload(world, match)
