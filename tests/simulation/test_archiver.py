from app.engine.log import codec
from app.engine.tournament.archiver import Archiver
from app.platform.redis import keys
from arena.tournament import control
from tests.support.nodes import open_arena, until


async def test_a_log_that_has_left_redis_does_not_replace_the_archived_one(own_redis, nodes):
    node = await nodes.start(own_redis.url)
    arena = await open_arena(node, ["ann", "bob"])
    await until(lambda: arena.state.started_ms)
    await node.tournaments.submit(
        arena, lambda state, now: control.call_end(state, now, by="organiser")
    )
    await until(lambda: arena.id not in node.tournaments.live)
    own_redis.client.delete(keys.log(arena.id))
    await Archiver(node, arena).step()
    archived = await node.archive.log(arena.id)
    assert len(codec.unpack(archived)) == arena.state.length
