"""Arena matchmaking: given everybody who is ready, who starts now and why the others wait."""

from pairing.matchmaker.closeness import rank_as_rating
from pairing.matchmaker.policy import Matching, match_players
from pairing.matchmaker.seeker import RECENT_OPPONENTS, Seeker
from pairing.matchmaker.waiting import Wait

__all__ = ["RECENT_OPPONENTS", "Matching", "Seeker", "Wait", "match_players", "rank_as_rating"]
