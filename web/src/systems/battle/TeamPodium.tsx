import { Crest } from "../../teams/Badge";
import type { Tournament } from "../../tournament/useTournament";
import torch from "../../ui/torch.svg";
import { t } from "./text";

export function TeamPodium({ tournament: { head } }: { tournament: Tournament }) {
  const rows = head.teamWinner ? head.teamStanding?.filter((row) => row.nbPlayers > 0) : [];
  return (
    <ol class="podium team-podium" aria-label={t.podium}>
      {rows?.slice(0, 3).map((row) => (
        <li key={row.id}>
          {row.rank === 1 && <img src={torch} alt="" />}
          <a class="plain" href={`/team/${row.id}`}>
            <Crest {...row} /> {row.name}
          </a>
          <small>{t.pointsOf({ n: row.score })}</small>
          <b>{row.rank}</b>
        </li>
      ))}
    </ol>
  );
}
