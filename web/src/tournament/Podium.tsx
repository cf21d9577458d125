import type { Row } from "../net/types";
import { PlayerName } from "../ui/PlayerName";
import torch from "../ui/torch.svg";
import { t } from "./text";

export function Podium({ rows }: { rows: Row[] }) {
  return (
    <ol class="podium" aria-label={t.podium}>
      {rows.map((row, index) => (
        <li key={row.name}>
          {index === 0 && <img src={torch} alt="" />}
          <a class="plain" href={`/@/${row.name}`}>
            <PlayerName player={{ name: row.displayName ?? row.name, title: row.title }} />
          </a>
          <small>{t.pointsOf({ n: row.score })}</small>
          <b>{row.rank}</b>
        </li>
      ))}
    </ol>
  );
}
