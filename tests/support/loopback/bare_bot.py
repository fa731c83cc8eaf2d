"""The benchmark's baseline: a discord.py bot that answers every interaction with a fixed 20 KB file.

`python -m tests.support.loopback.bare_bot <port>`
"""

import io
import os
import sys
from random import Random

import discord

from tests.support.loopback.launch import point_at_loopback

PICTURE = Random(0).randbytes(20 * 1024)


class BareBot(discord.AutoShardedClient):
    async def on_interaction(self, interaction):
        picture = discord.File(io.BytesIO(PICTURE), "board.png")
        if interaction.message:
            await interaction.response.edit_message(attachments=[picture])
        else:
            button = discord.ui.Button(label="Again", custom_id="again")
            view = discord.ui.View(timeout=None).add_item(button)
            # A stopped view is not kept in memory.
            view.stop()
            await interaction.response.send_message(file=picture, view=view)


if __name__ == "__main__":
    point_at_loopback(int(sys.argv[1]))
    BareBot(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
