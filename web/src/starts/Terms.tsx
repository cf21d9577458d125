import type { Positions } from "../net/contract";
import { useGet } from "../net/hooks";
import type { Head } from "../net/types";
import { Book } from "./Diagram";
import { rules, startFacts, t } from "./text";

/** What a player should know of an unusual start before joining. */
export function Terms({ head }: { head: Head }) {
  const { position, nbOpenings = 0 } = head;
  const path = nbOpenings > 1 ? `/api/tournament/${head.id}/openings` : undefined;
  const book = useGet<Positions>(path, [nbOpenings, head.isStarted]).data?.openings;
  if (!startFacts(head).length) return null;
  const mayJoin = !head.isFinished && (head.system === "arena" || !head.isStarted);
  return (
    <details class="card start-terms" open={mayJoin}>
      <summary>{t.terms}</summary>
      <div class="stack">
        {head.variant === "chess960" && <p>{rules.chess960}</p>}
        {head.handicap && <p>{rules.handicap}</p>}
        {nbOpenings > 0 && <p>{rules.position}</p>}
        <Book openings={position ? [position] : (book ?? [])} />
      </div>
    </details>
  );
}
