"""The people whom someone has blocked, from `/settings` or after declining."""

from collections.abc import Sequence

from bot.client import Factorline, Interaction
from bot.locales import _
from bot.people.person import Person, mention, person_column, person_in, users_among
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor, picked
from cogs.ui.screen import Button, PersonPicker, Screen, choices, lines, route, small


async def _show(interaction: Interaction, blocked: Sequence[Person], done: str | None = None) -> None:
    names = await interaction.client.app.names.of(interaction.guild_id, users_among(blocked))

    def label(person: Person) -> str:
        # No name is kept for someone who has never played.
        return names.get(person, str(person)) if isinstance(person, int) else mention(person)

    undo = [Button(label(each), route("unblock", person_column(each))) for each in blocked]
    about = _(
        "Anyone you block can't challenge you, join your tables or be paired with you, and is never told."
    )
    blocks = [
        lines(done, "### " + _("Blocked people")),
        lines(", ".join(map(mention, blocked)) or _("You have blocked nobody."), small(about)),
        *choices(_("Unblock someone…"), undo, most_buttons=0),
        PersonPicker(_("Block someone…"), route("block-picked")),
        [Button(_("Your settings"), route("settings"))],
    ]
    await replies.show(interaction, Screen(blocks))


class Blocks(Cog):
    @action("blocks")
    async def blocks(self, interaction: Interaction) -> None:
        await _show(interaction, await self.app.account.blocked(actor(interaction)))

    @action("block")
    async def block(self, interaction: Interaction, sender: int) -> None:
        blocked = await self.app.account.block(actor(interaction), sender)
        await _show(interaction, blocked, _("✅ You have blocked {player}.", player=mention(sender)))

    @action("block-picked")
    async def block_picked(self, interaction: Interaction) -> None:
        await self.block(interaction, picked(interaction)[0].id)

    @action("unblock")
    async def unblock(self, interaction: Interaction, column: int) -> None:
        blocked = await self.app.account.unblock(actor(interaction), sender := person_in(column))
        await _show(interaction, blocked, _("✅ You have unblocked {player}.", player=mention(sender)))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Blocks(bot))
