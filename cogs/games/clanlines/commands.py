"""`/clanlines`, and the extension that loads all of the game's cogs."""

import re
from collections.abc import Iterable
from functools import partial

import discord
from discord import ButtonStyle, app_commands

from bot import limits
from bot.client import Factorline, Interaction
from bot.errors import NoMatch
from bot.games.clanlines import CLAN_LINES, words
from bot.games.clanlines.computer import ClanComputer
from bot.games.clanlines.options import ClanOptions
from bot.games.clanlines.requests import AimCard, Multiply, NudgeOwnPiece, PutPiece, Throw
from bot.games.clanlines.typed_squares import faces_in_english, piece_in_english, piece_labels, square_label
from bot.learning.hints import read_product
from bot.locales import N_, _
from bot.locales.typed_words import folded
from bot.matches.actions import voting
from bot.matches.actions.challenges import Terms
from bot.matches.game.game import Exactly
from bot.matches.game.parts import AUTO
from bot.matches.model import Seat
from bot.pictures.clans import CLANS
from cogs.games.clanlines import hand, orders
from cogs.games.clanlines.cards import ClanControls
from cogs.match.controls import moving, sides, starting
from cogs.match.controls.game_commands import GameCommands
from cogs.ui import replies
from cogs.ui.options import Option, Suggestions, described, suggest
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, lines, route
from rules import clanlines
from rules.clanlines import Move, State
from rules.clanlines import moves as m
from rules.clanlines.parts import POWER_CARDS, Card, Die, product
from rules.clanlines.typed import understand_faces
from rules.grid import Square
from rules.typed import tidy

_Exactly = Exactly[State, Move, ClanOptions]

_DICE = {"high": N_("high (7 to 12)"), "low": N_("low (1 to 6)")}
_OPTIONS: dict[str, Option] = {
    "opponent2": N_("A third player"),
    "opponent3": N_("A fourth player"),
    "clan": (N_("Your clan. You get a free one otherwise"), {key: clan.name for key, clan in CLANS.items()}),
    "squares": (
        N_("Which squares a roll gives"),
        {"crossing": N_("where its row and column cross"), "anywhere": N_("anywhere that shows its product")},
    ),
    "dice": (N_("Who rolls"), {"bot": N_("the bot"), "own": N_("we do, with real dice (unrated)")}),
    "rounds": N_("A short game: after so many turns each, the longest row wins. Try 12"),
    "direction": (N_("Which way"), {key: direction.label for key, direction in m.DIRECTIONS.items()}),
    "faces": N_("With real dice only: their two faces, like 3 5"),
}
_ROLL: dict[str, Option] = {"first": (N_("The first die"), _DICE), "second": (N_("The second die"), _DICE)}


class ClanLines(
    GameCommands, group_name="clanlines", group_description=N_("Roll, multiply, and line up five pieces")
):
    key = CLAN_LINES.key

    @app_commands.command(
        description=N_("Challenge up to three people, or open a table that anyone may join")
    )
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
        rounds: app_commands.Range[int, 1, limits.ROUNDS] | None = None,
    ) -> None:
        guests = starting.guest_seats(interaction, self.key, opponent, opponent2, opponent3)
        seats = [Seat(interaction.user.id, emblem=clan), *guests]
        terms = Terms(first, clock, thread, style, practice, rated)
        await self.open(
            interaction, seats, terms, ClanOptions(squares, own_dice=dice == "own", rounds=rounds)
        )

    @app_commands.command(description=N_("Play one to three computer clans"))
    @described(
        _OPTIONS,
        level=(
            N_("How well they play (they fit themselves to you unless you choose)"),
            ClanComputer.level_names,
        ),
        opponents=N_("How many computer clans"),
    )
    async def computer(
        self,
        interaction: Interaction,
        level: str = AUTO,
        opponents: app_commands.Range[int, 1, 3] = 1,
        clan: str | None = None,
        squares: str = "crossing",
        first: str = "random",
        clock: str | None = None,
        thread: bool | None = None,
        style: str | None = None,
        practice: bool = False,
        private: bool = False,
        rounds: app_commands.Range[int, 1, limits.ROUNDS] | None = None,
    ) -> None:
        seats = [Seat(interaction.user.id, emblem=clan), *[Seat(level=level)] * opponents]
        await self.open(
            interaction,
            seats,
            Terms(first, clock, thread, style, practice, private=private),
            ClanOptions(squares, rounds=rounds),
        )

    @app_commands.command(description=N_("Two to four clans, each played by a group"))
    @described(_OPTIONS, sides.OPTIONS, clans=N_("How many clans (two, or one for each role that you name)"))
    async def teams(
        self,
        interaction: Interaction,
        clans: app_commands.Range[int, 2, 4] | None = None,
        role1: discord.Role | None = None,
        role2: discord.Role | None = None,
        role3: discord.Role | None = None,
        role4: discord.Role | None = None,
        vote: str = "1m",
        captains: bool = False,
        squares: str = "crossing",
        first: str = "random",
        clock: str | None = None,
        thread: bool | None = None,
        style: str | None = None,
        practice: bool = False,
        rounds: app_commands.Range[int, 1, limits.ROUNDS] | None = None,
    ) -> None:
        seats = sides.seats(interaction, self.key, [role1, role2, role3, role4], clans)
        terms = Terms(first, clock, thread, style, practice, vote=vote, captains=captains)
        await self.open(interaction, seats, terms, ClanOptions(squares, rounds=rounds))

    @app_commands.command(description=N_("As a team's captain or the host, choose a new captain"))
    @described(sides.OPTIONS)
    async def captain(self, interaction: Interaction, player: discord.User) -> None:
        await sides.name_captain(interaction, self.key, player)

    @app_commands.command(description=N_("Pick two dice and roll them"))
    @described(_OPTIONS, _ROLL)
    async def roll(self, interaction: Interaction, first: str, second: str, faces: str | None = None) -> None:
        try:
            await self.play(interaction, Throw(m.Roll(Die(first), Die(second)), faces))
        except NoMatch as nothing_here:
            offers = [Button(_("Play the computer"), route("quick", self.key, AUTO), ButtonStyle.primary)]
            if interaction.guild_id or interaction.context.private_channel:
                offers.insert(0, Button(_("Open a table"), route("table", self.key), ButtonStyle.success))
            await replies.show(interaction, Screen([str(nothing_here), offers]))

    @app_commands.command(description=N_("Put a piece on a square that your roll gives"))
    @described(
        square=N_("Row x column, like 3x7"),
        piece=N_("With all five on the board: the letter of the one to move"),
    )
    async def place(self, interaction: Interaction, square: str, piece: str | None = None) -> None:
        await self.play(interaction, PutPiece(square, piece))

    @app_commands.command(description=N_("Move the piece that you rolled one step"))
    @described(_OPTIONS, square=N_("If you rolled more than one of your pieces: its row x column"))
    async def nudge(self, interaction: Interaction, direction: str, square: str | None = None) -> None:
        await self.play(interaction, NudgeOwnPiece(m.DIRECTIONS[direction], square))

    @app_commands.command(name="pass", description=N_("Leave your pieces where they are"))
    async def pass_(self, interaction: Interaction) -> None:
        await self.play(interaction, _Exactly(m.Pass()))

    @app_commands.command(description=N_("Give standing orders: I roll for you, and can pass useless rolls"))
    @described(_ROLL, passing=N_("Pass a roll that neither adds to your line nor takes from a rival's"))
    async def plan(
        self,
        interaction: Interaction,
        first: str | None = None,
        second: str | None = None,
        passing: bool | None = None,
    ) -> None:
        dice = Die(first) if first else None, Die(second) if second else None
        await orders.plan(interaction, await self.here(interaction), *dice, passing)

    @app_commands.command(description=N_("See your power cards, privately"))
    async def hand(self, interaction: Interaction) -> None:
        await hand.show_hand(interaction, await self.here(interaction))

    @app_commands.command(description=N_("Play a power card"))
    @described(
        _OPTIONS,
        name=(N_("The card"), {card.value: card.heading for card in POWER_CARDS}),
        square=N_("Remove and Nudge: the piece's row x column"),
        die=(N_("Choose a multiplier: the die to roll"), _DICE),
        number=N_("Choose a multiplier: the other number, 1 to 12. You can give it after you see the die"),
        face=N_("Choose a multiplier, with real dice only: the die's face"),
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
        match Card(name):
            case Card.AGAIN:
                await self.play(interaction, _Exactly(m.PlayAgain()))
            case Card.MULTIPLIER if die or number is not None:
                await self.play(interaction, Multiply(Die(die) if die else None, face, number))
            case Card.REMOVE if square:
                await self.play(interaction, AimCard(square, None))
            case Card.NUDGE if square and direction:
                await self.play(interaction, AimCard(square, m.DIRECTIONS[direction]))
            case card:
                way = m.DIRECTIONS[direction] if direction and card is Card.NUDGE else None
                await hand.show_step(interaction, await self.here(interaction), card, square, way)

    @app_commands.command(description=N_("In quiz mode, give the product of your roll"))
    @described(product=N_("Your answer"))
    async def answer(self, interaction: Interaction, product: str) -> None:
        meant = await self.here(interaction)
        outcome = await self.app.matches.answer(actor(interaction), meant, read_product(product))
        await moving.show_outcome(interaction, outcome)

    @app_commands.command(description=N_("Roll or convert dice for a game on paper, with no match"))
    @described(_OPTIONS, _ROLL, faces=N_("To convert ordinary dice: their two faces, like 3 5"))
    async def dice(
        self, interaction: Interaction, first: str = "high", second: str = "low", faces: str | None = None
    ) -> None:
        dice = m.Roll(Die(first), Die(second))
        if faces is None:
            roll = clanlines.throw(dice, self.app.rng)
        else:
            roll = understand_faces(dice.first, dice.second, faces_in_english(faces))
        assert isinstance(roll, m.Roll)
        await replies.share_where_allowed(interaction, partial(_roll_on_paper, roll, is_ours=faces is None))

    async def _state(self, interaction: Interaction) -> State | None:
        """None while a product is being asked for, which a suggestion would give away."""
        seen = await self.on_move(interaction)
        if seen is None or voting.as_seen_by(seen.match, interaction.user.id).questions:
            return None
        return seen.match.of(CLAN_LINES).state

    @place.autocomplete("square")
    async def _suggest_targets(self, interaction: Interaction, typed: str) -> Suggestions:
        state = await self._state(interaction)
        return _narrowed(state.targets() if state else (), typed)

    @place.autocomplete("piece")
    async def _suggest_pieces(self, interaction: Interaction, typed: str) -> Suggestions:
        state = await self._state(interaction)
        if state is None:
            return []
        meant = folded(piece_in_english(state, typed)).removeprefix("piece ")
        return suggest(
            (label, letter)
            for piece, (label, letter) in enumerate(piece_labels(state))
            if state.next_piece in (None, piece)
            and (meant == folded(letter) or folded(label).startswith(meant))
        )

    @nudge.autocomplete("square")
    async def _suggest_anchors(self, interaction: Interaction, typed: str) -> Suggestions:
        state = await self._state(interaction)
        return _narrowed(state.nudgeable() if state else (), typed)

    @card.autocomplete("square")
    async def _suggest_card_targets(self, interaction: Interaction, typed: str) -> Suggestions:
        state = await self._state(interaction)
        # An autocomplete is given only its own option. The others that are filled in so far are here.
        kind = m.PlayRemove if interaction.namespace.name == Card.REMOVE else m.PlayNudge
        plays = state.card_plays() if state else []
        return _narrowed(dict.fromkeys(play.square for play in plays if isinstance(play, kind)), typed)


def _roll_on_paper(roll: m.Roll, *, is_ours: bool) -> str:
    assert roll.values is not None
    thrown = _("🎲 Rolled {dice}.", dice=words.dice(roll))
    return lines(thrown if is_ours else words.conversion(roll), words.squares_of_roll(*roll.values))


def _narrowed(squares: Iterable[Square], typed: str) -> Suggestions:
    wanted = "x".join(re.findall(r"[0-9]+", tidy(typed))[:2])
    return suggest(
        (square_label(square), str(square))
        for square in squares
        if str(square).startswith(wanted) or str(product(square)).startswith(wanted)
    )


async def setup(bot: Factorline) -> None:
    for cog in (ClanLines, ClanControls, orders.StandingOrders):
        await bot.add_cog(cog(bot))
