"""Leaves word of a challenge that ended while the person challenged was away."""

from functools import partial

from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.presence import Presence
from app.features.challenges.service import Challenges
from app.features.inbox.schemas import Notice
from app.features.inbox.service import Inbox
from app.platform.tasks import Duties, until_done
from arena.challenge import Answer, Challenge


class MissedChallenges:
    def __init__(
        self,
        challenges: Challenges,
        inbox: Inbox,
        presence: Presence,
        heartbeat: Heartbeat,
        duties: Duties,
    ) -> None:
        self._inbox, self._presence = inbox, presence
        self._heartbeat, self._duties = heartbeat, duties
        challenges.listeners.append(self._hear)

    def _hear(self, challenge: Challenge) -> None:
        terms = challenge.terms
        if challenge.answer is not Answer.CANCELED or not terms or not self._heartbeat.is_first:
            return
        was_unseen = challenge.answered is None or (
            challenge.answered.answer is Answer.CANCELED
            and not self._presence.is_online(terms.opponent.name)
        )
        if was_unseen and not (terms.opponent.bot or terms.challenger.bot):
            notice = Notice(
                id=challenge.game_id,
                kind="missedChallenge",
                at=challenge.created_ms,
                by=terms.challenger.name,
            )
            send = partial(self._inbox.send, notice, [terms.opponent.name.lower()])
            self._duties.spawn(until_done(send, 5))
