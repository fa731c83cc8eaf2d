"""`/clanlines`."""

import re
from collections.abc import Iterable

import discord
from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.errors import NoMatch, Refusal
from bot.games import CLAN_LINES
from bot.matches import moves
from bot.matches.model import Match, Seat
from bot.pictures.clans import CLANS
from bot.store.transaction import Transaction
from cogs.boards import moving, starting
from cogs.boards.commands import GameCommands
from cogs.clanlines import dice, hand
from cogs.clanlines.story import spot
from cogs.ui import replies
from cogs.ui.options import Option, described, plain, suggest
from cogs.ui.screen import Button, Screen, route
from cogs.ui.words import fact
from rules import clanlines
from rules.clanlines import Move, State
from rules.clanlines import moves as m
from rules.clanlines.parts import LETTERS, POWER_CARDS, Card, Die, product, squares_for
from rules.clanlines.play import spend
from rules.clanlines.typed import understand_faces, understand_nudge, understand_place, understand_squares
from rules.computer.clanlines import LEVELS
from rules.errors import AmbiguousMove
from rules.grid import Square
from rules.typed import tidy

Suggestions = list[app_commands.Choice[str]]

_DICE = {"high": "high (7 to 12)", "low": "low (1 to 6)"}
_OPTIONS: dict[str, Option] = {
    "opponent2": "A third player",
    "opponent3": "A fourth player",
    "clan": ("Your clan. You get a free one otherwise", {key: clan.name for key, clan in CLANS.items()}),
    "squares": (
        "Which squares a roll gives",
        {"crossing": "where its row and column cross", "anywhere": "anywhere that shows its product"},
    ),
    "first": ("Who moves first", plain(("random", "me"))),
    "dice": ("Who rolls", {"bot": "the bot", "own": "we do, with real dice (unrated)"}),
    "direction": ("Which way", plain(m.DIRECTIONS)),
    "faces": "With real dice only: their two faces, like 3 5",
}
_ROLL: dict[str, Option] = {"first": ("The first die", _DICE), "second": ("The second die", _DICE)}


class ClanLines(
    GameCommands, group_name="clanlines", group_description="Roll, multiply, and line up five pieces"
):
    game = CLAN_LINES

    @app_commands.command(description="Challenge up to three people, or open a table that anyone may join")
    @described(_OPTIONS)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        opponent2: discord.User | None = None,
        opponent3: discord.User | None = None,
        clan: str | None = None,
        squares: str = "crossing",
        first: str = "random",
        clock: str | None = None,
        thread: bool | None = None,
        style: str | None = None,
        practice: bool = False,
        rated: bool = True,
        dice: str = "bot",
    ) -> None:
        guests = starting.guest_seats(interaction, self.game.key, opponent, opponent2, opponent3)
        await self.open(interaction, [Seat(interaction.user.id, clan=clan), *guests], own_dice=dice == "own")

    @app_commands.command(description="Play one to three computer clans")
    @described(_OPTIONS, level=("How well they play", plain(LEVELS)), opponents="How many computer clans")
    async def computer(
        self,
        interaction: Interaction,
        level: str = "easy",
        opponents: app_commands.Range[int, 1, 3] = 1,
        clan: str | None = None,
        squares: str = "crossing",
        first: str = "random",
        clock: str | None = None,
        thread: bool | None = None,
        style: str | None = None,
        practice: bool = False,
    ) -> None:
        await self.open(interaction, [Seat(interaction.user.id, clan=clan), *[Seat(level=level)] * opponents])

    @app_commands.command(description="Pick two dice and roll them")
    @described(_OPTIONS, _ROLL)
    async def roll(self, interaction: Interaction, first: str, second: str, faces: str | None = None) -> None:
        try:
            await dice.play_throw(interaction, self.game.key, m.Roll(Die(first), Die(second)), faces)
        except NoMatch as nothing_here:
            offers = [Button("Play the computer", route("quick", self.game.key, "easy"), ButtonStyle.primary)]
            if interaction.guild_id:
                offers.insert(0, Button("Open a table", route("table", self.game.key), ButtonStyle.success))
            await replies.show(interaction, Screen([str(nothing_here), offers]))

    @app_commands.command(description="Put a piece on a square that your roll gives")
    @described(
        square="Row x column, like 3x7", piece="With all five on the board: the letter of the one to move"
    )
    async def place(self, interaction: Interaction, square: str, piece: str | None = None) -> None:
        await moving.play(
            interaction, self.game.key, lambda match: understand_place(match.state, square, piece)
        )

    @app_commands.command(description="Move the piece that you rolled one step")
    @described(_OPTIONS, square="If you rolled more than one of your pieces: its row x column")
    async def nudge(self, interaction: Interaction, direction: str, square: str | None = None) -> None:
        way = m.DIRECTIONS[direction]
        await moving.play(
            interaction, self.game.key, lambda match: understand_nudge(match.state, way, square)
        )

    @app_commands.command(name="pass", description="Leave your pieces where they are")
    async def pass_(self, interaction: Interaction) -> None:
        await moving.play(interaction, self.game.key, lambda match: m.Pass())

    @app_commands.command(description="See your power cards, privately")
    async def hand(self, interaction: Interaction) -> None:
        await hand.show_hand(interaction, self.game.key)

    @app_commands.command(description="Play a power card")
    @described(
        _OPTIONS,
        name=("The card", {card.value: card.heading for card in POWER_CARDS}),
        square="Remove and Nudge: the piece's row x column",
        die=("Choose a multiplier: the die to roll", _DICE),
        number="Choose a multiplier: the other number, 1 to 12. You can give it after you see the die",
        face="Choose a multiplier, with real dice only: the die's face",
    )
    async def card(
        self,
        interaction: Interaction,
        name: str,
        square: str | None = None,
        direction: str | None = None,
        die: str | None = None,
        number: int | None = None,
        face: str | None = None,
    ) -> None:
        card, game, user = Card(name), self.game.key, interaction.user.id

        def multiply(tx: Transaction, match: Match) -> Match:
            if match.state.lone_die is None:
                spend(match.state, card)
                if die is None:
                    raise Refusal("Say which `die` to roll first, high or low. Then choose your number.")
                match = dice.throw(tx, match, user, m.PlayMultiplier(Die(die)), face)
            elif number is None:
                raise Refusal(f"Your die shows {match.state.lone_die}. Now give the other `number`, 1 to 12.")
            return match if number is None else moves.choose(tx, match, user, m.ChooseNumber(number))

        if card is Card.AGAIN:
            await moving.play(interaction, game, lambda match: m.PlayAgain())
        elif card is Card.MULTIPLIER and (die or number is not None):
            await moving.play_with(interaction, game, multiply)
        elif card is not Card.MULTIPLIER and square and (card is Card.REMOVE or direction):
            await moving.play(interaction, game, lambda match: _aimed(match.state, card, square, direction))
        else:
            await hand.show_step(interaction, game, card)

    @app_commands.command(description="In practice mode, give the product of your roll")
    @described(product="Your answer")
    async def answer(self, interaction: Interaction, product: str) -> None:
        await moving.give_product(interaction, self.game.key, moving.read_product(product))

    @app_commands.command(description="Roll or convert dice for a game on paper, with no match")
    @described(_OPTIONS, _ROLL, faces="To convert ordinary dice: their two faces, like 3 5")
    async def dice(
        self, interaction: Interaction, first: str = "high", second: str = "low", faces: str | None = None
    ) -> None:
        if faces is None:
            roll = clanlines.throw(m.Roll(Die(first), Die(second)), self.app.rng)
            opening = f"🎲 Rolled {first} and {second}."
        else:
            roll = understand_faces(Die(first), Die(second), faces)
            opening = dice.roll_conversion(roll)
        assert isinstance(roll, m.Roll) and roll.values is not None
        squares = " or ".join(map(spot, squares_for(*roll.values, False)))
        await interaction.response.send_message(f"{opening}\n**{fact(*roll.values)}**: {squares}.")

    async def _state(self, interaction: Interaction) -> State | None:
        turn = await self.on_move(interaction)
        return None if turn is None or turn[1] else turn[0].state

    @place.autocomplete("square")
    async def _suggest_targets(self, interaction: Interaction, typed: str) -> Suggestions:
        state = await self._state(interaction)
        return _narrowed(state.targets() if state else (), typed)

    @place.autocomplete("piece")
    async def _suggest_pieces(self, interaction: Interaction, typed: str) -> Suggestions:
        state = await self._state(interaction)
        pieces = (
            [
                (f"{letter}, on {spot(where)}" if isinstance(where, Square) else f"{letter}, waiting", letter)
                for piece, (letter, where) in enumerate(
                    zip(LETTERS, state.pieces[state.to_move], strict=True)
                )
                if state.next_piece in (None, piece)
            ]
            if state
            else []
        )
        return suggest(pair for pair in pieces if pair[1].lower().startswith(tidy(typed)))

    @nudge.autocomplete("square")
    async def _suggest_anchors(self, interaction: Interaction, typed: str) -> Suggestions:
        state = await self._state(interaction)
        return _narrowed(state.nudgeable() if state else (), typed)

    @card.autocomplete("square")
    async def _suggest_card_targets(self, interaction: Interaction, typed: str) -> Suggestions:
        state = await self._state(interaction)
        kind = m.PlayRemove if interaction.namespace.name == Card.REMOVE else m.PlayNudge
        plays = state.card_plays() if state else []
        return _narrowed(dict.fromkeys(play.square for play in plays if isinstance(play, kind)), typed)


def _aimed(state: State, card: Card, square_text: str, direction: str | None) -> Move:
    spend(state, card)
    among = [
        square for square in state.occupants if card is Card.NUDGE or state.owner(square) != state.to_move
    ]
    plays = [
        m.PlayNudge(square, m.DIRECTIONS[direction])
        if card is Card.NUDGE and direction
        else m.PlayRemove(square)
        for square in understand_squares(square_text, among)
    ]
    if len(plays) > 1:
        raise AmbiguousMove("More than one piece is on that number. Which do you mean?", plays)
    return plays[0]


def _narrowed(squares: Iterable[Square], typed: str) -> Suggestions:
    wanted = "x".join(re.findall(r"[0-9]+", tidy(typed))[:2])
    return suggest(
        (f"{spot(square).capitalize()} = {product(square)}", str(square))
        for square in squares
        if str(square).startswith(wanted) or str(product(square)).startswith(wanted)
    )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(ClanLines(bot))
