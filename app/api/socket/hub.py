from app.api.socket.game_feeds import GameFeeds
from app.api.socket.leaderboards import PUSH_S, Leaderboards
from app.api.socket.notices import Notices
from app.live.background import repeat
from app.node import Node


class Hub:
    """What all of a node's sockets share."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.games = GameFeeds(node)
        self.leaderboards = Leaderboards(node)
        self.notices = Notices(node)
        node.duties.spawn(repeat(self.leaderboards.push, PUSH_S))
