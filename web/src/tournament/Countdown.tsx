import { duration } from "../i18n/format";
import { useServerNow } from "../net/hooks";
import type { Head } from "../net/types";
import { t } from "./text";

export function Countdown({ head }: { head: Head }) {
  const until = head.isFinished ? undefined : head.isStarted ? head.finishesAt : head.startsAt;
  const now = useServerNow(until ? 200 : 0);
  const [label, value] = until
    ? [
        head.isStarted ? t.timeLeft : t.startsIn,
        duration(Math.max(0, Math.ceil((until - now) / 1000))),
      ]
    : [progress(head), head.cancelled ? t.cancelled : head.isFinished ? t.finished : t.live];
  return (
    <p class="countdown" role="timer">
      <span class="eyebrow">{label}</span> <b>{value}</b>
    </p>
  );
}

function progress({ round, nbRounds, nbGames }: Head): string {
  return round && nbRounds ? t.roundOf({ round, n: nbRounds }) : t.games({ n: nbGames });
}

/** The time left, as a fuse that burns down. */
export function Fuse({ head }: { head: Head }) {
  const { startsAt, finishesAt, isStarted } = head;
  const now = useServerNow(isStarted && finishesAt ? 1000 : 0);
  if (!isStarted || !finishesAt) return null;
  const left = Math.min(1, Math.max(0, (finishesAt - now) / (finishesAt - startsAt)));
  return (
    <div class="fuse">
      <div style={{ width: `${left * 100}%` }} />
    </div>
  );
}
