import type { Row, TournamentPage } from "../net/contract";
import { PlayerName } from "../ui/PlayerName";
import torch from "../ui/torch.svg";
import { t } from "./text";

/** The best three, and all on the first page who share a rank with them. */
export function podiumOf(details: TournamentPage | undefined): Row[] {
  const best = details?.podium ?? [];
  const isLevel = (row: Row) =>
    row.rank === best.at(-1)?.rank && !best.some(({ name }) => name === row.name);
  return [...best, ...(details?.standing.players.filter(isLevel) ?? [])];
}

export function Podium({ rows }: { rows: Row[] }) {
  const steps = [...new Set(rows.map((row) => row.rank))].map((rank) =>
    rows.filter((row) => row.rank === rank),
  );
  return (
    <ol class="podium" aria-label={t.podium}>
      {steps.map(
        (level) =>
          level[0] && (
            <Step
              key={level[0].name}
              place={level[0].rank}
              rows={level}
              caption={t.pointsOf({ n: level[0].score })}
            />
          ),
      )}
    </ol>
  );
}

/** One place, and all who share it. */
export function Step({ place, rows, caption }: { place: number; rows: Row[]; caption: string }) {
  return (
    <li data-place={place}>
      {place === 1 && <img src={torch} alt="" />}
      {rows.map((row) => (
        <a key={row.name} class="plain" href={`/@/${row.name}`}>
          <PlayerName player={{ name: row.displayName ?? row.name, title: row.title }} />
          {row.lot && <small> {t.lot({ n: row.lot })}</small>}
        </a>
      ))}
      <small>{caption}</small>
      <b>{place}</b>
    </li>
  );
}
