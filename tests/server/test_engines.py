import asyncio

from wuzi.coach.positions import Position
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
