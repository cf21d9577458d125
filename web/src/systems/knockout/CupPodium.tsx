import type { Row } from "../../net/contract";
import { Step } from "../../tournament/Podium";
import { t as shared } from "../../tournament/text";
import type { Tournament } from "../../tournament/useTournament";
import { has } from "./MatchCard";
import { roundName, t } from "./text";
import { useBracket } from "./useBracket";

/** Those who went out in the same round share a step, unless they played for third place. */
export function CupPodium({ tournament: { head, details } }: { tournament: Tournament }) {
  const { nbRounds = 1, winner } = head;
  const bracket = useBracket(head).data;
  const rows = winner && bracket && details?.podium ? details.standing.players : [];
  const forThird = bracket?.thirdPlace;
  const playedForThird = (row: Row) => Boolean(forThird?.winner && has(forThird, row.name));
  const isLevel = (one: Row, other: Row) =>
    one.name !== winner?.name &&
    other.name !== winner?.name &&
    one.round === other.round &&
    !playedForThird(one);
  const steps = rows
    .slice(0, 3)
    .map((row) => ({ row, level: rows.filter((other) => other === row || isLevel(row, other)) }))
    .filter(({ row, level }) => level[0] === row);

  function caption(row: Row, n: number): string {
    if (row.name === winner?.name) return t.winner;
    if (row.round === nbRounds) return t.finalist;
    // A removal moves those below it up a step, and does not change what they did.
    if (row.name === forThird?.winner) return row.rank === 3 ? t.thirdPlace : t.wonForThird;
    if (playedForThird(row)) return t.lostForThird;
    return row.round === nbRounds - 1
      ? t.semiFinalists({ n })
      : roundName(row.round ?? 1, nbRounds);
  }

  return (
    <ol class="podium" aria-label={shared.podium}>
      {steps.map(({ row, level }) => (
        <Step key={row.name} place={row.rank} rows={level} caption={caption(row, level.length)} />
      ))}
    </ol>
  );
}
