import { useState } from "preact/hooks";
import { number } from "../../i18n/format";
import type { TeamStandings as Standings, TeamRow } from "../../net/contract";
import { useGet, useThrottled } from "../../net/hooks";
import { Crest } from "../../teams/Badge";
import type { Tournament } from "../../tournament/useTournament";
import { sides } from "./battle";
import { t } from "./text";

interface Props {
  tournament: Tournament;
  /** For a projector: this many teams, and nothing to press. */
  most?: number;
}

export function TeamStandings({ tournament: { head, me }, most }: Props) {
  const [wantsAll, setWantsAll] = useState(false);
  const version = useThrottled(head, 3000);
  const path = wantsAll ? `/api/tournament/${head.id}/teams` : undefined;
  const all = useGet<Standings>(path, [version]).data?.teams;
  const rows = all ?? head.teamStanding?.slice(0, most) ?? [];
  const count = sides(head).length;
  return (
    <section class="card stack standings team-standings">
      <div class="spread">
        <h2>{t.standings}</h2>
      </div>
      <table aria-label={t.standings}>
        <thead>
          <tr>
            <th class="rank">
              <span class="sr-only">{t.rank}</span>
            </th>
            <th>{t.team}</th>
            <th class="number">{t.tieBreak}</th>
            <th class="number">{t.points}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id} class={me?.entered && me.team === row.id ? "mine" : undefined}>
              <td class="rank">{row.rank}</td>
              <th scope="row">
                <Side row={row} />
              </th>
              <td class="number soft">{row.nbPlayers > 0 ? row.performance : "–"}</td>
              <td class="number score">
                <b>{number(row.score)}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {!most && count > rows.length && (
        <button type="button" onClick={() => setWantsAll(true)}>
          {t.showAll({ n: count })}
        </button>
      )}
      {!most && <small>{t.how({ n: head.teamBattle?.nbLeaders ?? 0 })}</small>}
    </section>
  );
}

function Side({ row }: { row: TeamRow }) {
  const others = row.nbPlayers - row.players.length;
  return (
    <div class="side-of-battle">
      <Crest {...row} />
      <div class="against">
        <a class="plain" href={`/team/${row.id}`}>
          <b>{row.name}</b>
        </a>
        <small>
          {row.players.map(({ user, score }) => (
            <span key={user.name}>
              {user.name}&nbsp;<b>{score}</b>{" "}
            </span>
          ))}
          {others > 0 && <span>{t.others({ n: others })}</span>}
          {row.nbPlayers === 0 && t.nobody}
        </small>
      </div>
    </div>
  );
}
