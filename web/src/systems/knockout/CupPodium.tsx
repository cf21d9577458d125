import type { Row } from "../../net/types";
import { Step } from "../../tournament/Podium";
import { t as shared } from "../../tournament/text";
import type { Tournament } from "../../tournament/useTournament";
import { roundName, t } from "./text";

/** Those who went out in the same round share a step, unless they played for third place. */
export function CupPodium({ tournament: { head, details } }: { tournament: Tournament }) {
  const { nbRounds = 1, thirdPlace, winner } = head;
  const rows = winner && details?.podium ? details.standing.players : [];
  const isSemiFinalist = (row: Row) => row.round === nbRounds - 1;
  const wasPlayedFor = thirdPlace && rows.filter(isSemiFinalist).length === 2;
  const isLevel = (one: Row, other: Row) =>
    one.rank > 1 &&
    other.rank > 1 &&
    one.round === other.round &&
    !(wasPlayedFor && isSemiFinalist(one));
  const steps = rows
    .slice(0, 3)
    .map((row) => ({ row, level: rows.filter((other) => other === row || isLevel(row, other)) }))
    .filter(({ row, level }) => level[0] === row);

  function caption(row: Row, n: number): string {
    if (row.rank === 1) return t.winner;
    if (row.round === nbRounds) return t.finalist;
    if (!isSemiFinalist(row)) return roundName(row.round ?? 1, nbRounds);
    return wasPlayedFor && row.rank === 3 ? t.thirdPlace : t.semiFinalists({ n });
  }

  return (
    <ol class="podium" aria-label={shared.podium}>
      {steps.map(({ row, level }) => (
        <Step key={row.name} place={row.rank} rows={level} caption={caption(row, level.length)} />
      ))}
    </ol>
  );
}
