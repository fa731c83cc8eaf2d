"""People who use the simulated bot, and the messages that they see."""

import json
import re

from simcord.results import ResponseMessage

from cogs.ui.double_taps import GAP

_COMMAND = re.compile(r"</([\w -]+):[0-9]+>(?: `([^`]+)`)?")
_IN_A_SUM = re.compile(r"\xa0([×·÷:+−=])\xa0")


def _walk(components):
    for component in components:
        yield component
        yield from _walk(component.get("components", ()))


class Shown:
    """A message as it is now."""

    def __init__(self, world, raw):
        self.world, self.raw, self.id = world, raw, raw.id

    def _parts(self, kind):
        parts = (part for part in _walk(self.raw.components) if part["type"] == kind)
        return [part for part in parts if not part.get("content", "").startswith(GAP)]

    @property
    def text(self):
        """A sum, or a command that can be tapped, reads as it is written in the source."""
        rest = [part["content"] for part in self._parts(10)]
        text = _IN_A_SUM.sub(r" \1 ", "\n".join(filter(None, [self.raw.content, *rest])))
        return _COMMAND.sub(lambda named: f"`/{' '.join(filter(None, named.groups()))}`", text)

    @property
    def controls(self):
        """Each enabled button and menu option: its label, its route and its menu's id."""
        buttons = [
            (part.get("label") or part["emoji"]["name"], part["custom_id"], None)
            for part in self._parts(2)
            if not part.get("disabled")
        ]
        menus = self._parts(3)
        return buttons + [
            (o["label"], o["value"], menu["custom_id"]) for menu in menus for o in menu["options"]
        ]

    @property
    def labels(self):
        return [label for label, _, _ in self.controls]

    def route(self, label):
        return self.control(label)[1]

    def control(self, wanted):
        """By its label, or by its route's end."""
        for control in self.controls:
            if control[0] == wanted or control[1].endswith(f":{wanted}"):
                return control
        raise AssertionError(f"no {wanted!r} among {self.labels} under:\n{self.text}")

    @property
    def alt(self):
        """The picture's alt text, or None if there is no picture."""
        return next((part["items"][0]["description"] for part in self._parts(12)), None)

    @property
    def private(self):
        return self.raw.is_ephemeral

    @property
    def pings(self):
        assert not self.raw.mention_everyone and not self.raw.ping_role_ids
        return self.raw.ping_user_ids

    @property
    def is_notice(self):
        return bool(self.raw.content and self.raw.type in (0, 19, 20)) and not self.is_digest_or_invitation

    @property
    def is_digest_or_invitation(self):
        return self.text.startswith("**📬") or any(":accept:" in route for _, route, _ in self.controls)

    @property
    def exists(self):
        return self.id in self.world.env.backend.messages.get(self.raw.channel_id, {})

    async def file(self):
        return await ResponseMessage(self.world.env, self.raw).attachments[0].read()

    async def json(self):
        return json.loads(await self.file())

    def check_limits(self):
        """Those of Discord's limits that simcord does not enforce."""
        assert len(self.alt or "") <= 1024
        assert len(self.text) <= 4000 and len(self.raw.content or "") <= 2000
        assert len(list(_walk(self.raw.components))) <= 40


class Reply:
    """The answer to one interaction."""

    def __init__(self, world, result):
        self.result = result
        assert result.acknowledged, "the interaction went unanswered"
        record, stored = (
            result._interaction,
            world.env.backend.messages.get(result._interaction.channel_id, {}),
        )
        first = record.message_id or (None if result.modal else record.source_message_id)
        self.messages = [
            Shown(world, stored[each])
            for each in dict.fromkeys([first, *record.followup_ids])
            if each in stored
        ]
        self.text = "\n".join(message.text for message in self.messages)
        """As it was when the answer came."""
        for message in self.messages:
            message.check_limits()

    @property
    def message(self):
        return self.messages[0]

    @property
    def private(self):
        return self.message.private

    def refuses(self, *phrases):
        assert self.private, self.text
        for phrase in phrases:
            assert phrase in self.text, self.text
        return True


class Person:
    def __init__(self, world, actor, user):
        self.world, self.actor, self.user = world, actor, user
        self.id, self.mention, self.name = actor.id, actor.mention, user.name

    async def _reply(self, result):
        reply = Reply(self.world, result)
        await self.world.tick()
        return reply

    def _actor_for(self, message):
        in_dm = self.world.env.backend.get_channel(message.raw.channel_id).guild_id is None
        return self.user if in_dm else self.actor

    async def slash(self, name, channel=None, /, **options):
        options = {key: value.actor if isinstance(value, Person) else value for key, value in options.items()}
        return await self._reply(await self.actor.slash(channel or self.world.channel, name, **options))

    async def slash_in_dm(self, name, /, **options):
        return await self._reply(await self.user.slash(name, **options))

    async def suggestions(self, name, option, typed="", /, **filled):
        choices = await self.actor.autocomplete(self.world.channel, name, option, typed, **filled)
        assert len(choices) <= 25
        return {choice["name"]: choice["value"] for choice in choices}

    async def tap(self, label, message=None):
        """Taps a button or picks from a menu, by default on the newest board."""
        message = message or self.world.board()
        _, route, menu = message.control(label)
        actor, target = self._actor_for(message), ResponseMessage(self.world.env, message.raw)
        if menu:
            return await self._reply(await actor.select(target, [route], custom_id=menu))
        return await self._reply(await actor.click(target, custom_id=route))

    async def fill(self, form, text):
        """Submits the form that `form`, an earlier reply, opened."""
        actor = self.actor if form.result._interaction.guild_id else self.user
        return await self._reply(await actor.submit_modal(form.result, {"text": str(text)}))
