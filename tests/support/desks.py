"""What people do on private panels, beyond tapping a button by its label."""

from simcord.results import ResponseMessage


def moves_on(message):
    """The routes of its moves and steps, without those that only go back."""
    routes = (route for _, route, _ in message.controls)
    return [route for route in routes if route.startswith(("fl:play:", "fl:step:")) and route[-1] != ":"]


async def any_move(person, message):
    return await person.tap(moves_on(message)[0].removeprefix("fl:"), message)


async def pick_person(person, message, other):
    target = ResponseMessage(person.world.env, message.raw)
    return await person._reply(await person.actor.select(target, [other.actor], custom_id="fl:rival"))


async def use_apps_menu(person, command, other):
    return await person._reply(await person.actor.context_menu(person.world.channel, command, other.actor))
