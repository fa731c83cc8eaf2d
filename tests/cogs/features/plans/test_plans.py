"""Conditional moves."""

import json
import re

import pytest

from bot import limits
from bot.clock import DAY
from bot.errors import Refusal, Stale
from bot.games.lineoffour.typed_moves import LinePlanner
from bot.matches import changes
from bot.matches.actions.agreements import DRAW, TAKEBACK
from bot.matches.actions.finding import ById
from bot.matches.model import Ending
from bot.matches.remarks import OffersLapsed
from bot.people.news import GRACE
from bot.store import tables
from tests.support.games import long_lines, reload
from tests.support.remote import Remote, pings

LINE = "4x5 5x6 6x6 6x9"
"""For ann, once she has opened with 4x7."""
ANN_WINS = ["1x1", "1x9", "1x2", "1x8", "1x3", "1x7", "1x4"]


class Planners(Remote):
    async def opened(self, **terms):
        return await self.start(self.world.ann, self.world.bob, moves=["4x7"], **terms)

    async def plan(self, person, match, text):
        return await self.world.app.plans.save_typed(self.actor(person, match), ById(match.id), text)

    async def lines(self, person, match):
        plan = await self.world.app.plans.look(self.actor(person, match), ById(match.id))
        return [" ".join(walk.line) for walk in plan.lines]

    async def refusal(self, person, match, text):
        with pytest.raises(Refusal) as refused:
            await self.plan(person, match, text)
        return refused.value


@pytest.fixture
def remote(world):
    return Planners(world)


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ("4x5, 5x6,6x6;6x9.", ["4x5", "5x6", "6x6", "6x9"]),
        ("4 × 5 → 5 * 6 then 6 X 6 -> 6 times 9", ["4 × 5", "5 * 6", "6 x 6", "6 times 9"]),
        ("`4x5=20 5x6 = 30`", ["4x5=20", "5x6 = 30"]),
        ("20,30 36", ["20", "30", "36"]),
        ("4,5 5-6 7,4x7", ["4,5", "5-6", "7", "4x7"]),
        ("Marker on 4 4x7 SWAP what", ["marker on 4", "4x7", "swap", "what"]),
    ],
)
def test_a_line_is_split_as_people_type_it(typed, moves):
    assert LinePlanner().split(typed) == moves


async def test_a_typed_line_is_played_across_a_restart_and_both_players_are_told(world, remote):
    match = await remote.opened()
    saved = await world.ann.slash("lineoffour plan", moves=LINE)
    assert saved.private and "Plan saved" in saved.text
    assert "If they play 4 × 5, I play **5 × 6**. Then if 6 × 6, **6 × 9**." in saved.text.replace(
        "\xa0", " "
    )
    await world.restart()

    board = await world.bob.tap("4x5")
    assert (await world.match()).log == ("4x7", "4x5", "5x6")
    assert "Planned reply" in board.text and "6 × 9" not in board.text
    await world.wait(GRACE)
    (news,), (notice,) = pings(world, world.ann), pings(world, world.bob)
    assert "Your plan was played" in news and "5 × 6" in news and "your turn" in notice

    match = await remote.move(world.bob, match, "6x6")
    assert match.log[-1] == "6x9" and await world.rows(tables.plans) == []
    match = await remote.move(world.bob, match)
    assert "planned" not in world.board().text.lower()


async def test_a_reply_is_saved_with_the_move_that_it_answers_or_not_at_all(world, remote, monkeypatch):
    match = await remote.opened()
    await remote.plan(world.ann, match, LINE)
    world.ticks = False
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr(changes, "_schedule_turn", lambda *_: 1 / 0)
        await remote.move(world.bob, match, "4x5")
    assert (await reload(world, match)).log == ("4x7",) and await remote.lines(world.ann, match) == [LINE]

    await remote.move(world.bob, match, "4x5")
    world.ticks = True
    await world.restart()
    await world.wait(GRACE)
    match = await reload(world, match)
    assert match.log[-1] == "5x6" and "Planned reply" in world.board().text
    assert len(pings(world, world.ann)) == len(pings(world, world.bob)) == 1


async def test_two_plans_that_meet_play_out_until_one_ends(world, remote):
    match = await remote.opened()
    await remote.plan(world.ann, match, LINE)
    await remote.plan(world.bob, match, "4x5 5x6 6x6 6x9 9x9 1x9 1x1")
    assert (await reload(world, match)).log == ("4x7",)

    match = await remote.move(world.bob, match, "4x5")
    assert match.log == ("4x7", "4x5", "5x6", "6x6", "6x9", "9x9") and match.waits_on == world.ann.id
    await world.wait(GRACE)
    (told,) = pings(world, world.ann)
    assert "your turn" in told and "Your plan was played" in told and pings(world, world.bob) == []
    assert (await remote.move(world.ann, match, "1x9")).log[-1] == "1x1"


async def test_a_planned_win_is_rated_and_told(world, remote):
    match = await remote.start(world.ann, world.bob, moves=ANN_WINS[:-2])
    assert "move 3" in str(await remote.refusal(world.ann, match, "1x7 1x4 1x5 1x6"))
    await remote.plan(world.ann, match, "1x7 1x4")
    match = await remote.move(world.bob, match, "1x7")
    assert (match.result.winner, match.result.reason, match.result.rated) == (0, Ending.PLAYED_OUT, True)
    assert "Planned reply" in world.board().text
    await world.wait(DAY)
    (told,) = pings(world, world.ann)
    assert "You won" in told and "Your plan was played" in told


async def test_a_plan_answers_the_computer(world, remote, monkeypatch):
    script = iter(["4x5", "6x6", "9x9"])

    async def decide(workers, view, level, seed):
        return match.started.rules.read_move(next(script)), None

    await world.ann.slash("lineoffour computer", level="easy", first="me", style="emoji")
    match = await world.match()
    monkeypatch.setattr(match.kind.computer, "decide", decide)
    saved = await world.ann.slash("lineoffour plan", moves=f"4x7 {LINE}")
    await world.ann.tap("Play 4 × 7 now", saved.message)
    match = await world.match()
    assert match.log == ("4x7", *LINE.split(), "9x9") and match.waits_on == world.ann.id
    assert "Planned replies" in world.board().text


async def test_branches_are_kept_merged_replaced_and_followed(world, remote):
    match = await remote.opened()
    for line in ("4x5 5x6", LINE, "4x5 5x6", "4x5 5x6 5x5 5x9", "7x7 7x8", "4x4 4x8"):
        await remote.plan(world.ann, match, line)
    assert (await remote.plan(world.ann, match, "7x7 7x9")).replaced == 1
    assert await remote.lines(world.ann, match) == [LINE, "4x5 5x6 5x5 5x9", "4x4 4x8", "7x7 7x9"]

    await remote.move(world.bob, match, "4x5")
    assert await remote.lines(world.ann, match) == ["6x6 6x9", "5x5 5x9"]
    match = await remote.move(world.bob, match, "5x7")
    assert match.waits_on == world.ann.id and await world.rows(tables.plans) == []


async def test_the_lines_are_limited_listed_and_can_be_removed(world, remote):
    match = await remote.opened()
    for move in match.state.legal_moves()[: limits.PLANNED_LINES + 1]:
        line = f"{move} {match.state.apply(move).legal_moves()[0]}"
        if len(await remote.lines(world.ann, match)) < limits.PLANNED_LINES:
            await remote.plan(world.ann, match, line)
    assert (await remote.refusal(world.ann, match, line)).code == "too-many-lines"

    before = await remote.lines(world.ann, match)
    listed = (await world.ann.slash("lineoffour plan")).message
    await world.ann.tap("Remove line 2", listed)
    assert await remote.lines(world.ann, match) == [before[0], *before[2:]]
    await remote.plan(world.ann, match, line)

    await remote.move(world.bob, match, before[0].split()[0])
    assert "nothing was removed" in (await world.ann.tap("Remove line 1", listed)).text


async def test_a_bad_line_is_refused_where_it_fails(world, remote):
    match = await remote.opened()
    state, long = match.state, []
    while len(long) < limits.MOVES_IN_A_LINE + 2:
        long.append(next(move for move in state.legal_moves() if state.apply(move).outcome is None))
        state = state.apply(long[-1])
    for person, text, code, words in [
        (world.ann, "4x5 5x6 9x9 1x9", "illegal-line", "move 3, **9 × 9**"),
        (world.ann, "4x5 @everyone", "illegal-line", "move 2."),
        (world.ann, "4x5 5x6 6x6", "reply-missing", "then your reply"),
        (world.ann, ",", "reply-missing", "then your reply"),
        (world.bob, "4x5 5x6", "reply-missing", "It's your turn"),
        (world.bob, "4x5", "reply-missing", "It's your turn"),
        (world.ann, " ".join(map(str, long)), "line-too-long", "20"),
        (world.cat, LINE, "not-a-player", ""),
    ]:
        refusal = await remote.refusal(person, match, text)
        assert refusal.code == code and words in str(refusal) and "@" not in str(refusal)
    assert await world.rows(tables.plans) == []


async def test_a_takeback_or_the_end_drops_plans(world, remote):
    match = await remote.opened()
    await remote.plan(world.ann, match, LINE)
    await remote.move(world.bob, match, "4x5")
    await remote.do(world.bob, "propose", match, TAKEBACK)
    assert await remote.lines(world.ann, match) == ["6x6 6x9"]
    match = await remote.do(world.ann, "propose", match, TAKEBACK)
    assert match.log == ("4x7",) and "planned" not in world.board().text
    assert (await remote.move(world.bob, match, "4x5")).log == ("4x7", "4x5")

    await remote.plan(world.bob, match, "5x6 6x6")
    await remote.do(world.ann, "resign", match)
    assert await world.rows(tables.plans) == []
    with pytest.raises(Stale):
        await remote.plan(world.bob, match, "5x6 6x6")


async def test_an_offer_that_lapses_on_the_way_is_still_remarked_on(world, remote):
    match = await remote.opened()
    await remote.plan(world.ann, match, LINE)
    await remote.do(world.ann, "propose", match, DRAW)
    match = await remote.move(world.bob, match, "4x5")
    assert match.log[-1] == "5x6" and match.remark == OffersLapsed((DRAW,))


async def test_there_are_none_in_practice_in_teams_or_in_a_game_of_chance(world, remote):
    match = await remote.opened()
    await remote.plan(world.ann, match, LINE)
    await remote.choose(world.ann, practice=True)
    assert (await remote.refusal(world.ann, match, LINE)).code == "no-plans-in-practice"
    assert (await remote.move(world.bob, match, "4x5")).log == ("4x7", "4x5")
    assert await world.rows(tables.plans) == []

    practice = await remote.start(world.cat, world.dan, practice=True)
    assert (await remote.refusal(world.dan, practice, "4x7 4x5")).code == "no-plans-in-practice"
    clans = await remote.start(world.cat, world.dan, game="clanlines")
    assert (await remote.refusal(world.dan, clans, "pass pass")).code == "no-planning"

    hall = world.guild.create_text_channel("hall")
    lobby = (await world.bob.slash("lineoffour teams", hall, style="emoji")).message
    teams = await world.match()
    for person, side in ((world.bob, "Team Fox"), (world.dan, "Team Owl")):
        await remote.do(person, "join_side", teams, side)
    await world.bob.tap("Start", lobby)
    assert (await remote.refusal(world.dan, teams, "4x7 4x5")).code == "no-plans-in-teams"


async def test_a_plan_shows_in_its_owners_data_alone_and_is_erased_with_it(world, remote):
    async def data_of(person):
        return json.loads((await world.app.account.export(remote.actor(person), 10**6)).data)

    async def visible():
        exports = [await world.app.matches.export(remote.actor(each), ById(match.id)) for each in people]
        panel = (await world.bob.tap("Analysis board", (await world.bob.tap("More…")).message)).message
        own = (await world.bob.slash("lineoffour plan")).text
        return exports, await data_of(world.bob), own, panel.text, panel.controls, len(world.messages())

    match, people = await remote.opened(), (world.ann, world.bob, world.cat)
    await visible()
    before = await visible()
    await world.ann.slash("lineoffour plan", moves=LINE)
    assert await visible() == before

    (mine,) = (await data_of(world.ann))["plans"]
    assert (mine["match_id"], mine["body"]) == (str(match.id), {"lines": [LINE.split()]})
    await world.app.account.erase(remote.actor(world.ann))
    assert await world.rows(tables.plans) == []


async def test_a_long_plan_has_pages_and_opens_at_the_line_just_saved(world, remote):
    match = await remote.opened()
    for line in long_lines(match.state, limits.PLANNED_LINES):
        panel = (await world.ann.slash("lineoffour plan", moves=line)).message
    assert "**10.** If" in panel.text and "Remove line 10" in panel.labels
    numbers = []
    while "1" not in numbers:
        numbers = [*re.findall(r"^\*\*(\d+)\.", panel.text, re.MULTILINE), *numbers]
        if "1" not in numbers:
            await world.ann.tap(next(each[1][3:] for each in panel.controls if "plan-page" in each[1]), panel)
    assert numbers == [str(number) for number in range(1, 11)] and "**10.** If" not in panel.text
