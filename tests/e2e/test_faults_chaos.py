from bench.chaos.run import run

FAULTS = [("freeze a node", 0, 3.5), ("kill Redis", 0, 2.5), ("kill a node", 1, 0)]


async def test_a_short_chaos_run_loses_nothing_and_cheats_nobody(postgres):
    report = await run(postgres, FAULTS, players=16, seed=1)
    assert report.has_passed, str(report)
