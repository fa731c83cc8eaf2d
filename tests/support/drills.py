"""Answering a drill's forms, by reading them as a learner does."""

import re

from bot.learning import answers
from bot.people.actor import Actor, Venue


def fields(form):
    """Each field's id, question and hint, in the form that a reply opened."""
    return [
        (label["component"]["custom_id"], label["label"], label.get("description"))
        for label in form.result.modal["components"]
    ]


def solve(question):
    first, second = map(int, re.findall(r"\d+", question))
    if "÷" in question:
        return first // second
    return second // first if "× ?" in question else first * second


async def send(person, form, *given):
    """Each of `given` is text to type, or how far off to be. The fields after them are answered rightly."""
    values = {
        field: each if isinstance(each, str) else str(solve(question) + each)
        for (field, question, _hint), each in zip(fields(form), (*given, 0, 0, 0, 0, 0), strict=False)
    }
    actor = person.actor if form.result._interaction.guild_id else person.user
    return await person._reply(await actor.submit_modal(form.result, values))


def acting(world, user, **more):
    """For calling a service. `user` is a person or an id."""
    return Actor(getattr(user, "id", user), Venue(world.guild.id, world.channel.id), **more)


async def note_answers(world, user, *tries, recall=True):
    """Each try is two factors, the smaller first, and whether it was right."""
    counted = [((low, high), correct) for low, high, correct in tries]
    await world.app.write(
        lambda tx: answers.record(tx, getattr(user, "id", user), counted, recall=recall, guild=world.guild.id)
    )
