"""On a cluster each shard has a heartbeat too, so that its silence is excused in its games."""

from collections.abc import Callable
from dataclasses import dataclass, field

from app.engine.cluster.outages import Outages
from app.platform.patience import SILENCE_MS
from app.platform.redis import keys
from app.platform.redis.store import Store
from app.platform.tasks import Tasks
from arena.tournament.ids import tournament_of


@dataclass(slots=True)
class Shard:
    outages: Outages = field(default_factory=Outages)
    beat_ms: int = 0
    is_asked: bool = False
    #: Its tag came into use as slots were moved, so an old beat under that tag means nothing.
    is_new: bool = False


class Shards:
    def __init__(self, store: Store, on_beat: Callable[[bool], None]) -> None:
        """`on_beat` is told whether the beat brought news of an outage."""
        self._store, self._on_beat = store, on_beat
        self._shards: dict[str | None, Shard] = {}

    @property
    def horizon_ms(self) -> int:
        return max((shard.outages.horizon_ms for shard in self._shards.values()), default=0)

    def holding(self, log_id: str) -> Shard | None:
        """None without a cluster."""
        if (cluster := self._store.cluster) is None:
            return None
        return self._shards.get(cluster.tag_beside(keys.prefix(tournament_of(log_id)))) or Shard()

    async def beat(self, background: Tasks) -> None:
        """Each apart, since one that is away must not delay the rest."""
        known = self._shards
        tags = list(self._store.cluster.tags.values()) if self._store.cluster else []
        self._shards = {tag: known.get(tag) or Shard(is_new=bool(known)) for tag in tags}
        for tag in tags:
            if not (shard := self._shards[tag]).is_asked:
                shard.is_asked = True
                background.spawn(self._beat(keys.shard(tag), shard))

    async def _beat(self, prefix: str, shard: Shard) -> None:
        beat = {"silence_ms": SILENCE_MS, "outage": shard.outages.last_serial}
        try:
            now_us, _, _, outages = await self._store.run(
                "beat", prefix, beat | {"afresh": shard.is_new}
            )
        finally:
            shard.is_asked = False
        shard.beat_ms, shard.is_new = now_us // 1000, False
        shard.outages.hear(outages)
        self._on_beat(bool(outages))
