import "./ratings.css";
import { useState } from "preact/hooks";
import { day } from "../i18n/format";
import type { PlayedTournament, Trophies } from "../net/contract";
import { useGet, useLoad } from "../net/hooks";
import { getLines } from "../net/http";
import { Icon } from "../ui/Icon";
import { t } from "./text";

const AT_FIRST = 10;

/** A player's trophies and tournament results. */
export function Honours({ user }: { user: string }) {
  const [most, setMost] = useState(AT_FIRST);
  const load = () => getLines<PlayedTournament>(`/api/user/${user}/tournament/played?nb=${most}`);
  const played = useLoad(user, load, [most]).data ?? [];
  const won = (useGet<Trophies>("/api/trophies").data?.trophies ?? []).flatMap((trophy) =>
    trophy.champions.filter(({ id }) => id === user).map((champion) => ({ trophy, champion })),
  );
  if (played.length + won.length === 0) return null;
  return (
    <section class="card stack honours">
      <h2>{t.results}</h2>
      {won.length > 0 && (
        <ul class="list row" aria-label={t.trophies}>
          {won.map(({ trophy, champion }, at) => (
            <li key={at}>
              <a class="button" href="/trophies">
                <Icon name="trophy" /> {trophy.name} {champion.year}
              </a>
            </li>
          ))}
        </ul>
      )}
      <ul class="list">
        {played.map(({ tournament, player }) => (
          <li key={tournament.id}>
            <a class="plain spread" href={`/tournament/${tournament.id}`}>
              <span class="two-lines">
                {tournament.fullName}
                <small>
                  {day(tournament.startsAt)} · {t.points({ n: player.score })}
                </small>
              </span>
              <b class="number">{t.place({ rank: player.rank, of: tournament.nbPlayers })}</b>
            </a>
          </li>
        ))}
      </ul>
      {played.length === most && (
        <button type="button" onClick={() => setMost(most * 5)}>
          {t.moreResults}
        </button>
      )}
    </section>
  );
}
