import asyncio
import threading

from sqlalchemy import literal, select

from app.platform.sql.off_loop import aside


async def test_the_loop_runs_while_a_transaction_computes(database):
    loop, heard = asyncio.get_running_loop(), threading.Event()

    def compute():
        loop.call_soon_threadsafe(heard.set)
        return heard.wait(3)

    def work(connection):
        return aside(connection, compute), connection.scalar(select(literal(7)))

    assert await database.write(work) == (True, 7)
