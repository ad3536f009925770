import asyncio
import contextlib
import gc

import psutil

from tests.running import eventually
from wuzi.coach.positions import Position
from wuzi.i18n import UserError
from wuzi.server.shared.chores import in_background, uninterrupted
from wuzi.server.shared.engines import Engines
from wuzi.server.shared.jobs import Job, Urgency

POSITION = Position(moves=("c3", "e4", "d6"))


def test_a_move_interrupts_analysis_which_then_goes_on(compiled):
    async def scene(engines):
        move = Job(task="move", position=POSITION, level=5)
        await engines.ask(move, Urgency.MOVE)
        endless = Job(task="analyse", position=POSITION)
        analysis = asyncio.create_task(engines.ask(endless, Urgency.ANALYSIS))
        for _ in range(3):
            await asyncio.sleep(0.1)
            assert (await asyncio.wait_for(engines.ask(move, Urgency.MOVE), 20)).answer
            assert not analysis.done()
        analysis.cancel()
        brief = endless.model_copy(update={"nodes": 1000})
        assert (await asyncio.wait_for(engines.ask(brief, Urgency.ANALYSIS), 20)).lines

    async def run():
        engines = Engines(workers=1)
        async with engines.running():
            await scene(engines)

    asyncio.run(run())


def test_a_worker_that_was_killed_while_idle_is_replaced(own_site):
    site = own_site()
    me = site.guest()
    game = me.await_turn(me.play(me.create("computer", level=5), "h8"))
    [worker] = psutil.Process(site.process.pid).children()
    worker.kill()
    eventually(lambda: not worker.is_running())
    assert len(me.await_turn(me.play(game, "a1"))["moves"]) == 4


def test_background_work_ends_though_it_swallows_a_cancellation():
    async def stubborn():
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def run():
        async with asyncio.timeout(20), in_background(stubborn()):
            await asyncio.sleep(0)
        return asyncio.all_tasks() - {asyncio.current_task()}

    assert asyncio.run(run()) == set()


def test_work_that_is_refused_after_its_caller_has_gone_logs_nothing(caplog):
    async def refuse():
        await asyncio.sleep(0.01)
        raise UserError("too late")

    async def run():
        caller = asyncio.create_task(uninterrupted(refuse()))
        await asyncio.sleep(0)
        caller.cancel()
        await asyncio.sleep(0.05)

    asyncio.run(run())
    gc.collect()
    assert caplog.records == []
