"""Uses the bot without reading it, by the names of commands and actions, and gathers all that it says."""

import logging
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial

from discord import app_commands
from simcord.results import ResponseMessage

from cogs.ui import replies
from tests.support.talk import Shown

_BUTTON, _TEXT_INPUT, _PERSON_PICKER, _TEXT, _LABEL = 2, 4, 5, 10, 18
_WORDY = ("content", "label", "description", "placeholder", "title", "name")
LIMITS = {
    "message": 2000,
    "screen": 4000,
    "button": 80,
    "option": 100,
    "menu placeholder": 150,
    "form title": 45,
    "form label": 45,
    "form description": 100,
    "form placeholder": 100,
    "alt text": 1024,
    "suggestion": 100,
    "thread name": 100,
}


def _fields(node, within=None):
    """Each text in a request's body, with its key, the key that it stands under and its component's type."""
    for each in node if isinstance(node, list) else [node]:
        for key, value in each.items() if isinstance(each, dict) else ():
            if key in _WORDY and isinstance(value, str):
                yield value, key, within, each.get("type")
            elif key != "emoji":
                yield from _fields(value, key)


def _kind(key, within, component):
    by_place = {"options": "option", "choices": "suggestion", "items": "alt text", "attachments": "alt text"}
    if within in by_place:
        return by_place[within]
    return {
        "content": "screen" if component == _TEXT else "message",
        "label": "button" if component == _BUTTON else "form label",
        "description": "form description",
        "placeholder": "form placeholder" if component == _TEXT_INPUT else "menu placeholder",
        "title": "form title",
        "name": "thread name",
    }[key]


def said(world):
    """Every text that has gone to Discord, with its key in `LIMITS`. A screen's texts count together."""
    found = set()
    for request in world.env.http_requests:
        if not request.path.endswith("/commands"):
            texts = [(_kind(*place), text) for text, *place in _fields(request.json)]
            found |= {each for each in texts if each[0] != "screen"}
            found.add(("screen", "\n".join(text for kind, text in texts if kind == "screen")))
    return found


def _parts(components):
    for component in components:
        yield component
        yield from _parts(component.get("components", ()))


class Crawl:
    """A step that is refused fails the test unless it was meant to be, since it would show less."""

    def __init__(self, world, caplog):
        self.world, self.last = world, None
        self.files = []
        """The texts of files that it has fetched."""
        self.public, self.private = set(), set()
        """The channel's messages, as they were after each step. Notices are in neither."""
        self._reached, self._caplog, self._refusals_seen = set(), caplog, 0
        caplog.set_level(logging.DEBUG, replies.log.name)
        for name, action in world.bot.actions.items():
            world.bot.actions[name] = replace(action, answer=partial(self._note_action, name, action.answer))

    async def _note_action(self, name, answer, *arguments):
        self._reached.add(name)
        await answer(*arguments)

    def unreached(self):
        tree = self.world.bot.tree
        typed = [each for each in tree.walk_commands() if isinstance(each, app_commands.Command)]
        menus = [each for each in tree.get_commands() if isinstance(each, app_commands.ContextMenu)]
        everything = {*self.world.bot.actions, *(f"/{each.qualified_name}" for each in (*typed, *menus))}
        return sorted(everything - self._reached)

    def _answered(self, reply, step, refused):
        refusals = [each for each in self._caplog.messages if each.startswith("Refused interaction")]
        new, self._refusals_seen, self.last = refusals[self._refusals_seen :], len(refusals), reply
        assert bool(new) == refused, (step, new)
        for message in (*reply.messages, *self.world.messages()[-3:]):
            if message.private or not (message.is_notice and message.pings):
                seen = self.private if message.private else self.public
                seen.add(" ".join([message.text, message.alt or "", *message.labels]))
        return reply

    async def run(self, person, command, /, *, refused=False, **options):
        self._reached.add(f"/{command}")
        return self._answered(await person.slash(command, **options), command, refused)

    async def use_apps_menu(self, person, command, other):
        self._reached.add(f"/{command}")
        result = await person.actor.context_menu(self.world.channel, command, other.actor)
        return self._answered(await person._reply(result), command, False)

    def _in_view(self, person):
        """The latest answer, and then the other messages in the channel from the newest up."""
        stored = self.world.env.backend.messages[self.world.channel.id]
        answer = [each.id for each in self.last.messages if each.id in stored] if self.last else []
        raws = (stored[each] for each in (*answer, *reversed(stored)))
        return [Shown(self.world, raw) for raw in raws if raw.visible_to(person.id)]

    async def tap(self, person, *patterns, refused=False):
        """For each pattern, such as `more` or `propose:*:draw`, the first control in view that fits it."""
        for pattern in patterns:
            fitting = (
                (route, message)
                for message in self._in_view(person)
                for _label, route, _menu in message.controls
                if fnmatchcase(route, f"fl:{pattern}") or fnmatchcase(route, f"fl:{pattern}:*")
            )
            route, message = next(fitting, (None, None))
            assert route, f"no {pattern} in view: {[each[1] for each in self._in_view(person)[0].controls]}"
            self._answered(await person.tap(route.removeprefix("fl:"), message), route, refused)
        return self.last

    async def pick(self, person, other):
        """From the latest answer's list of people."""
        raw = self.last.message.raw
        (route,) = (part["custom_id"] for part in _parts(raw.components) if part["type"] == _PERSON_PICKER)
        result = await person.actor.select(
            ResponseMessage(self.world.env, raw), [other.actor], custom_id=route
        )
        return self._answered(await person._reply(result), route, False)

    async def fill(self, person, text):
        """Types the same in each field of the form that the latest answer opened."""
        form = self.last.result
        labels = [each for each in form.modal["components"] if each["type"] == _LABEL]
        values = {label["component"]["custom_id"]: text for label in labels}
        reply = await person._reply(await person.actor.submit_modal(form, values))
        return self._answered(reply, form.modal["custom_id"], False)
