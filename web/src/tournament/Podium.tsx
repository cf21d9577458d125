import type { Row } from "../net/types";
import { PlayerName } from "../ui/PlayerName";
import torch from "../ui/torch.svg";
import { t } from "./text";

export function Podium({ rows }: { rows: Row[] }) {
  return (
    <ol class="podium" aria-label={t.podium}>
      {rows.map((row) => (
        <Step key={row.name} place={row.rank} rows={[row]} caption={t.pointsOf({ n: row.score })} />
      ))}
    </ol>
  );
}

/** One place, and all who share it. */
export function Step({ place, rows, caption }: { place: number; rows: Row[]; caption: string }) {
  return (
    <li>
      {place === 1 && <img src={torch} alt="" />}
      {rows.map((row) => (
        <a key={row.name} class="plain" href={`/@/${row.name}`}>
          <PlayerName player={{ name: row.displayName ?? row.name, title: row.title }} />
        </a>
      ))}
      <small>{caption}</small>
      <b>{place}</b>
    </li>
  );
}
