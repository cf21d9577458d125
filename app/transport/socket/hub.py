from app.features.play.game_feeds import GameFeeds
from app.features.play.notices import Notices
from app.features.watch.leaderboards import PUSH_S, Leaderboards
from app.main.node import Node
from app.platform.tasks import repeat
from app.transport.socket.fanout import Fanout
from app.transport.socket.rights import SWEEP_S, Rights


class Hub:
    """What all of a node's sockets share."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.fanout = Fanout()
        self.games = GameFeeds(node, self.fanout)
        self.leaderboards = Leaderboards(node, self.fanout)
        self.notices = Notices(node, self.fanout)
        self.rights = Rights(node)
        node.duties.spawn(repeat(self.rights.sweep, SWEEP_S))
        node.duties.spawn(repeat(self.leaderboards.push, PUSH_S))
