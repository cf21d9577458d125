from app.api.socket.game_feeds import GameFeeds
from app.api.socket.leaderboards import PUSH_S, Leaderboards
from app.api.socket.notices import Notices
from app.api.socket.pacer import Pacer
from app.api.socket.rights import SWEEP_S, Rights
from app.live.background import repeat
from app.node import Node


class Hub:
    """What all of a node's sockets share."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.pacer = Pacer()
        self.games = GameFeeds(node, self.pacer)
        self.leaderboards = Leaderboards(node, self.pacer)
        self.notices = Notices(node, self.pacer)
        self.rights = Rights(node)
        node.duties.spawn(repeat(self.rights.sweep, SWEEP_S))
        node.duties.spawn(repeat(self.leaderboards.push, PUSH_S))
