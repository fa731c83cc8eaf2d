"""The requests that need an interaction. One message leads the host from tap to tap."""

import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial

from discord import ButtonStyle, InteractionResponseType, InteractionType

from bot.client import Interaction
from bot.client.trial import Call, Failed, route_of
from cogs.doctor.bench import Bench, card, picture
from cogs.ui import place, replies
from cogs.ui.exchange import exchange
from cogs.ui.outgoing import DELIVERY_ERRORS, compose
from cogs.ui.screen import Block, Button, Menu, PersonPicker, Screen

_GUIDE = "guide"
_NEW_MESSAGES = (InteractionResponseType.channel_message, InteractionResponseType.deferred_channel_message)


class Tour:
    def __init__(self, bench: Bench, seconds: float) -> None:
        self._bench, self._trial, self._seconds = bench, bench.trial, seconds
        self._ends = time.monotonic() + seconds

    async def run(self) -> None:
        trial, route = self._trial, self._bench.route
        if not await trial.verify("Gateway", {"connected": partial(trial.connect_to, self._bench.guild)}):
            return
        steps: list[tuple[Callable[[Interaction], Awaitable[None]], str, Block]] = [
            (self._update, "Tap **Start**.", self._button("Start", 1)),
            (self._private_answer, "Tap **Next**.", self._button("Next", 2)),
            (self._panel, "Tap **Next**, then the buttons that only you see.", self._button("Next", 3)),
            (self._public_answer, "Tap **Next**.", self._button("Next", 4)),
            (self._form, "Open the form, type anything, and submit it.", self._button("Form", 5)),
            (self._menu, "Pick from the menu.", Menu("Pick one", self._button("This one", 6))),
            (
                self._person,
                "Pick anybody. They won't be told. The results are in your terminal.",
                PersonPicker("Pick somebody", route(7)),
            ),
        ]
        try:
            for number, (step, task, control) in enumerate(steps, 1):
                await self._lead(card(f"**Step {number} of {len(steps)}.** {task}", control))
                tap, earlier = await self._tap(number), set(trial.litter)
                await step(tap)
                # So that the guide is again the last message, where a phone shows it.
                await trial.remove(trial.litter.keys() - earlier)
        except Failed as failure:
            trial.report.fault("Taps", f"{failure} The remaining checks were not tried.")

    def _button(self, label: str, name: object) -> list[Button]:
        return [Button(label, self._bench.route(name), ButtonStyle.primary)]

    async def _lead(self, screen: Screen) -> None:
        bench, is_first = self._bench, _GUIDE not in self._bench.posted
        if problem := await self._trial.attempt(
            partial(bench.post if is_first else bench.edit, _GUIDE, screen)
        ):
            raise Failed(f"the next step can't be shown. {problem.text}")
        if is_first:
            self._trial.report.note("Taps", f"now tap Start in Discord: {bench.link(bench.posted[_GUIDE])}")

    async def _tap(self, name: object) -> Interaction:
        while tap := await self._trial.wait(self._trial.taps.get(), self._ends - time.monotonic()):
            if route_of(tap) == self._bench.route(name):
                return tap
            # A second tap, or one on a test's own button, which would otherwise be shown as failed.
            if route_of(tap).startswith(self._bench.route("")):
                with suppress(*DELIVERY_ERRORS):
                    await tap.response.defer()
        raise Failed(f"the next tap did not come within the {self._seconds:g} s allowed. See --wait.")

    async def _check(self, subject: str, tap: Interaction, calls: Mapping[str, Call]) -> bool:
        async def noting(call: Call) -> None:
            try:
                await call()
            finally:
                self._note_messages(tap)

        return await self._trial.verify(
            subject, {what: partial(noting, call) for what, call in calls.items()}
        )

    def _note_messages(self, tap: Interaction) -> None:
        noted, where = exchange(tap), f"an answer in {self._bench.link()}"
        if tap.response.type in _NEW_MESSAGES:
            self._trial.remove_later(tap.id, where, tap.delete_original_response)
        for message in filter(None, (noted.public_follow_up, noted.private_follow_up)):
            self._trial.remove_later(message, where, partial(tap.followup.delete_message, message))

    async def _show(self, tap: Interaction, number: int, *blocks: Block) -> None:
        if not place.abilities(tap).pictures:
            # `show` would leave the picture out without asking Discord.
            raise Failed("The bot may not attach files here.")
        await replies.show(tap, card(picture(number), *blocks))

    async def _update(self, tap: Interaction) -> None:
        bench, tokens, guide = self._bench, self._trial.tokens, self._bench.posted[_GUIDE]
        update = partial(replies.update, tap, card(picture(0), "One moment…"))
        if not await self._check("Answer", tap, {"the tapped message updated, with a picture": update}):
            self._trial.report.note("By a tap", "so posting and editing by its token were not tried.")
            return
        token = tokens.keep(0, tap.followup, bench.channel, guide)
        tokens.note_message(token, guide)

        async def follow_up() -> None:
            notice = card(f"<@{tap.user.id}>, a notice pings you like this.")
            draw = partial(compose, self._trial, bench.guild, notice, ping=[tap.user.id])
            message = await bench.sender.post(bench.channel, draw, "notice", [0], guest=True)
            bench.posted["notice"] = message
            delete = partial(bench.sender.delete, bench.channel, message)
            self._trial.remove_later(message, bench.link(message), delete)

        async def delete() -> None:
            await bench.sender.delete(None, bench.posted["notice"])
            if not token.dead:
                del self._trial.litter[bench.posted["notice"]]

        edit = partial(bench.edit, by_token=True)
        calls: dict[str, Call] = {
            "a follow-up that pings": follow_up,
            "the follow-up looked up": lambda: tap.followup.fetch_message(bench.posted["notice"]),
            "the follow-up edited, with a picture": partial(edit, "notice", card(picture(1))),
            "the follow-up deleted": delete,
        }
        try:
            replace = partial(edit, _GUIDE, card(picture(2), "One moment…"))
            await self._trial.verify("By a tap", {"the tapped message's picture replaced": replace})
            if token.dead:
                self._trial.report.note("By a tap", "so follow-ups by its token were not tried.")
            else:
                await self._trial.verify("By a tap", calls)
        finally:
            tokens.forget_message(guide)

    async def _private_answer(self, tap: Interaction) -> None:
        calls = {
            "private text": partial(replies.tell, tap, "Only you see this test."),
            "a private follow-up with a picture": partial(self._show, tap, 0),
            "the private follow-up edited": partial(replies.show_again, tap, card(picture(1))),
            "a file": partial(replies.attach, tap, "A test file.", "test.txt", b"7 x 8 = 56\n"),
        }
        await self._check("Answer", tap, calls)

    async def _panel(self, tap: Interaction) -> None:
        calls: dict[str, Call] = {
            "thinking": partial(replies.think, tap),
            "a private panel in its place": partial(self._show, tap, 0, self._button("Tap me", "panel")),
        }
        if await self._check("Answer", tap, calls):
            tap = await self._tap("panel")
            update = partial(self._show, tap, 1, self._button("Once more", "defer"))
            if await self._check("Answer", tap, {"the panel updated": update}):
                tap = await self._tap("defer")
                calls = {
                    "an update deferred": partial(replies.think, tap),
                    "the deferred update made": partial(self._show, tap, 2),
                }
                await self._check("Answer", tap, calls)
                return
        self._trial.report.note("Answer", "so the panel's remaining buttons were not tried.")

    async def _public_answer(self, tap: Interaction) -> None:
        calls = {
            "a public message with a picture": partial(replies.post, tap, card(picture(0))),
            "a public follow-up with a picture": partial(replies.post, tap, card(picture(1))),
        }
        await self._check("Answer", tap, calls)

    async def _form(self, tap: Interaction) -> None:
        route, what = route_of(tap), "opened"
        # Whoever dismisses the form can open it again.
        while tap.type is not InteractionType.modal_submit:
            ask = partial(replies.ask, tap, route, "Factorline test", "7 × 8 = ?", "56", again=route)
            if not await self._check("Form", tap, {what: ask}):
                return
            tap, what = await self._tap(route.rpartition(":")[2]), "opened again"

        async def read() -> None:
            await replies.update(tap, card(f"You typed {len(replies.typed(tap))} characters."))

        await self._check("Form", tap, {"read and answered": read})

    async def _menu(self, tap: Interaction) -> None:
        answer = partial(replies.update, tap, card("One moment…"))
        await self._check("Menu", tap, {"a choice read and answered": answer})

    async def _person(self, tap: Interaction) -> None:
        async def read() -> None:
            await replies.update(tap, card("One moment…"))
            if not place.picked(tap):
                raise Failed("Discord did not say who it was.")

        await self._check("Menu", tap, {"a person read and answered": read})
