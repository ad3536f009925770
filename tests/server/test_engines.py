import asyncio
import contextlib
import gc
import json
import sqlite3
from contextlib import closing

import psutil

from tests.running import eventually, receive
from wuzi.i18n import UserError
from wuzi.rules.position import Position
from wuzi.server.runtime.background import in_background, uninterrupted
from wuzi.server.workers.engine_pool import Engines
from wuzi.server.workers.jobs import Analyse, ChooseMove, Evaluate, Urgency

POSITION = Position(moves=("c3", "e4", "d6"))


def test_a_move_interrupts_analysis_which_then_goes_on(compiled):
    async def scene(engines):
        move = ChooseMove(position=POSITION, level=5)
        await engines.ask(move, Urgency.MOVE)
        endless = Evaluate(position=POSITION)
        analysis = asyncio.create_task(engines.ask(endless, Urgency.ANALYSIS))
        for _ in range(3):
            await asyncio.sleep(0.1)
            assert await asyncio.wait_for(engines.ask(move, Urgency.MOVE), 20)
            assert not analysis.done()
        analysis.cancel()
        brief = endless.model_copy(update={"nodes": 1000})
        assert (await asyncio.wait_for(engines.ask(brief, Urgency.ANALYSIS), 20)).lines

    async def run():
        engines = Engines(workers=1)
        async with engines.running():
            await scene(engines)

    asyncio.run(run())


def test_an_analysis_reports_each_depth_and_makes_way_only_when_another_job_waits(compiled):
    async def run():
        engines, depths = Engines(workers=1), []

        def analyse(seconds):
            job = Analyse(position=POSITION, seconds=seconds, lines=3)
            return engines.ask(job, Urgency.ANALYSIS, "", lambda found: depths.append(found.depth))

        async with engines.running():
            assert await analyse(1) == 0
            assert depths[:-1] == list(range(1, depths[-1] + 1))
            long = asyncio.create_task(analyse(25))
            await asyncio.sleep(0)
            found = await engines.ask(Evaluate(position=POSITION, nodes=1000), Urgency.ANALYSIS)
            assert found.engine.startswith("wuzi ")
            assert 0 < await long < 25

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


def test_cancelled_jobs_leave_room_in_the_queue(compiled):
    async def run():
        engines, endless = Engines(workers=1), Evaluate(position=POSITION)
        async with engines.running():
            busy = asyncio.create_task(engines.ask(endless, Urgency.ANALYSIS))
            for _ in range(300):
                asking = asyncio.create_task(engines.ask(endless, Urgency.ANALYSIS))
                await asyncio.sleep(0)
                asking.cancel()
                await asyncio.wait([asking])
            hint = await engines.ask(ChooseMove(position=POSITION, level=5), Urgency.HINT)
            busy.cancel()
            return hint

    assert asyncio.run(run())


def test_the_computer_gives_up_a_position_that_fails_until_its_page_is_opened_again(own_site):
    site = own_site()
    me = site.guest()
    game = me.create("computer", level=1)
    site.stop()
    # More passes than a position may hold, as the first release could store them.
    passing = "INSERT INTO events VALUES (:id, :seq, 'Moved', :data)"
    with closing(sqlite3.connect(site.data_dir / "wuzi.sqlite3")) as db, db:
        data = json.dumps({"at": 0, "point": "pass"})
        db.executemany(
            passing, [{"id": game["id"], "seq": n, "data": data} for n in range(1, 1002)]
        )
        db.execute("UPDATE games SET seq = 1001, computer_to_act = 1, updated_at = 0")
    site.start()
    eventually(lambda: site.log().count("failed") == 3)
    with me.socket(f"/games/{game['id']}/room") as room:
        eventually(lambda: receive(room, "room")["computer_failed"])
    assert len(me.await_turn(me.play(me.create("computer", level=1), "h8"))["moves"]) == 2
    assert site.log().count("An engine job (move) failed") == 6
    assert "starting another" not in site.log()
