"""How long a node waits before it takes Redis, or another node, to be away."""

from dataclasses import dataclass

#: A node or a shard unheard for longer than this is having an outage.
SILENCE_MS = 1_000


@dataclass(slots=True)
class Patience:
    #: For the answer to one command.
    command_s: float = 2
    #: An append that fails is sent again for this long.
    append_s: float = 1
    #: A command waits this long for a heartbeat that shows no outage.
    heartbeat_s: float = 1
    silence_ms: int = SILENCE_MS
