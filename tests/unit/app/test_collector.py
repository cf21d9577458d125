from app.main.processes.collector import BLOCKS_A_CONNECTION, Heap

START = 500_000
CROWDED = START + 10_000 * BLOCKS_A_CONNECTION


def test_a_crowd_that_arrives_is_no_reason_to_collect():
    assert not Heap(START, 0).has_grown(1.1, CROWDED, 10_000)


def test_growth_beyond_the_crowds_need_is():
    assert Heap(START, 0).has_grown(2, 2 * CROWDED + 1, 10_000)


def test_so_is_memory_that_stays_when_the_crowd_has_gone():
    assert Heap(START, 0).has_grown(2, CROWDED, 0)


def test_growth_is_counted_from_the_smallest_size_since_the_last_collection():
    heap = Heap(CROWDED, 10_000)
    assert not heap.has_grown(2, START, 0)
    assert heap.has_grown(2, 2 * START + 1, 0)
