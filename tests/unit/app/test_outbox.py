import asyncio
import time

from app.transport.outbox import Outbox
from app.transport.socket.fanout import MOST_A_TURN, Fanout


async def taken(outbox):
    texts = []
    while (text := await outbox.take()) is not None:
        texts.append(text)
    return texts


async def test_events_leave_in_order_and_only_the_newest_snapshot_leaves():
    outbox = Outbox()
    for number in "123":
        outbox.put_latest("standings", f"standings {number}")
        outbox.put(f"move {number}")
    outbox.close()
    assert await taken(outbox) == ["move 1", "move 2", "move 3", "standings 3"]


async def test_a_reader_who_stops_is_dropped_and_holds_no_memory():
    outbox = Outbox()
    for number in range(10_000):
        outbox.put(str(number))
    assert outbox.overflowed
    assert await taken(outbox) == []


async def test_a_player_is_served_before_a_crowd_that_was_queued_first():
    fanout, order = Fanout(), []
    player, *crowd = outboxes = [Outbox() for _ in range(2_001)]

    async def read(outbox):
        await outbox.take()
        order.append(outbox)

    readers = asyncio.gather(*map(read, outboxes))
    await asyncio.sleep(0)
    fanout.put(crowd, "move")
    player.put("move")
    await readers
    assert order == [player, *crowd]


async def test_a_long_turn_of_the_loop_does_not_release_a_whole_crowd():
    fanout, served = Fanout(), []

    class Noted(Outbox):
        def flush(self):
            served.append(self)

    for _ in range(5_000):
        fanout.put([Noted()], "frame")
    time.sleep(0.1)  # noqa: ASYNC251
    await asyncio.sleep(0)
    assert len(served) == MOST_A_TURN


async def test_a_crowd_is_admitted_in_order_over_many_turns_of_the_loop():
    fanout, admitted = Fanout(), []

    async def ask(number):
        await fanout.admit()
        admitted.append(number)

    crowd = [asyncio.create_task(ask(number)) for number in range(2_000)]
    await asyncio.sleep(0)
    crowd.pop().cancel()
    await crowd[0]
    assert len(admitted) <= MOST_A_TURN
    await asyncio.gather(*crowd)
    assert admitted == list(range(1_999))


async def test_a_reader_is_refreshed_once_when_its_turn_comes_whatever_fails_before(caplog):
    fanout, outbox, pages = Fanout(), Outbox(), ["old"]

    def refresh(reader):
        reader.hold(pages[-1])

    fanout.refresh_soon([outbox], lambda reader: 1 / 0)
    fanout.refresh_soon([outbox], refresh)
    fanout.refresh_soon([outbox], refresh)
    pages.append("new")
    assert await outbox.take() == "new"
    outbox.close()
    assert await outbox.take() is None
    assert "ZeroDivisionError" in caplog.text
