"""The controls on a board in play, for every game."""

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.matches import agreements, moves, turns
from bot.matches.model import Match, Status
from bot.store.transaction import Transaction
from cogs.boards import answers, moving
from cogs.boards.commands import rules_screen
from cogs.boards.registry import PRESENTERS
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.screen import Button, Screen, route, rows


class Playing(Cog):
    @action("play")
    async def play(self, interaction: Interaction, match_id: int, version: int, notation: str) -> None:
        await moving.play(interaction, match_id, lambda match: moves.offered(match, notation), version)

    @action("step")
    async def step(self, interaction: Interaction, match_id: int, version: int, step: str) -> None:
        """A choice on the way to a move. It is held only in the next controls' ids."""

        def check(tx: Transaction, match: Match) -> Match:
            moves.require_mover(match, interaction.user.id, version)
            return match

        taken = await answers.change(interaction, match_id, check)
        if taken.match.ballot is None:
            await answers.present(interaction, taken, step=step)
            return
        presenter = PRESENTERS[taken.match.game]
        prompt, controls = presenter.controls(taken.match, step, conceal=presenter.conceals(taken))
        await replies.show(interaction, Screen([prompt, *controls]))

    @action("ask")
    async def ask(self, interaction: Interaction, match_id: int) -> None:
        match = (await answers.look(interaction, match_id)).match
        await moving.ask_product(interaction, match, moves.open_question(match, interaction.user.id))

    @action("answer")
    async def answer(self, interaction: Interaction, match_id: int, a: int, b: int) -> None:
        await moving.give_product(
            interaction, match_id, moving.read_product(replies.typed(interaction)), (a, b)
        )

    @action("more")
    async def more(self, interaction: Interaction, match_id: int) -> None:
        match = (await answers.look(interaction, match_id)).match
        buttons = [Button("Rules", route("rules", match.game), emoji="📖")]
        if match.log:
            buttons.append(Button("Moves so far", route("frame", match.id, len(match.log)), emoji="⏪"))
        if (
            match.status_for(interaction.user.id) is Status.ACTIVE
            and match.seat_of(interaction.user.id) is not None
        ):
            if match.kind.takebacks:
                buttons.append(
                    Button("Take back", route("propose", match.id, agreements.TAKEBACK), emoji="↩️")
                )
            if not match.is_solo:
                buttons.append(
                    Button("Offer a draw", route("propose", match.id, agreements.DRAW), emoji="🤝")
                )
            buttons.append(Button("Resign", route("resign", match.id), emoji="🏳️"))
        await replies.show(interaction, Screen([f"**{match.title}**", *rows(buttons, 2)]))

    @action("rules")
    async def rules(self, interaction: Interaction, game: str) -> None:
        await replies.show(interaction, rules_screen(game))

    @action("resign")
    async def resign(self, interaction: Interaction, match_id: int) -> None:
        match = (await answers.look(interaction, match_id)).match
        turns.require_active(match)
        if match.has_teams:
            question = "Leave your team? Its captain can also resign for the whole side."
            buttons = [
                Button("Leave my team", route("give-up", match_id), ButtonStyle.danger),
                Button("Resign for my side", route("concede", match_id), ButtonStyle.danger),
            ]
        else:
            question = "Resign this game? It counts as a loss."
            buttons = [Button("Yes, resign", route("give-up", match_id), ButtonStyle.danger)]
        await replies.show(
            interaction, Screen([question, [*buttons, Button("Keep playing", route("more", match_id))]])
        )

    @action("give-up")
    async def give_up(self, interaction: Interaction, match_id: int) -> None:
        user, done = interaction.user.id, "You're out of this game. Thanks for playing!"
        await answers.act(interaction, match_id, lambda tx, match: agreements.resign(tx, match, user), done)

    @action("concede")
    async def concede(self, interaction: Interaction, match_id: int) -> None:
        user, done = interaction.user.id, "Your side has resigned. Thanks for playing!"
        await answers.act(interaction, match_id, lambda tx, match: agreements.concede(tx, match, user), done)

    @action("propose")
    async def propose(self, interaction: Interaction, match_id: int, kind: str) -> None:
        user, done = interaction.user.id, f"✅ Your {kind} is on the board."
        await answers.act(
            interaction, match_id, lambda tx, match: agreements.propose(tx, match, user, kind), done
        )

    @action("agree")
    async def agree(self, interaction: Interaction, match_id: int, serial: int) -> None:
        user = interaction.user.id
        await answers.act(interaction, match_id, lambda tx, match: agreements.agree(tx, match, user, serial))

    @action("refuse")
    async def refuse(self, interaction: Interaction, match_id: int, serial: int) -> None:
        user = interaction.user.id
        await answers.act(interaction, match_id, lambda tx, match: agreements.turn_down(match, user, serial))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Playing(bot))
