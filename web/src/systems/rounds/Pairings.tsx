import { useEffect, useState } from "preact/hooks";
import { word } from "../../i18n/texts";
import type { Round } from "../../net/contract";
import type { Head } from "../../net/types";
import type { Tournament } from "../../tournament/useTournament";
import { Pending } from "../../ui/Empty";
import { Boards } from "./Boards";
import { useDocument } from "./documents";
import { Name } from "./Name";
import { halves } from "./notation";
import { byes, t, views } from "./text";

export function useRound(head: Head, number: number | undefined) {
  const name = number ? `rounds?round=${number}` : undefined;
  const { data, error } = useDocument<{ rounds: Round[] }>(head, name);
  return { round: data?.rounds[0], error };
}

export function Pairings({ tournament }: { tournament: Tournament }) {
  const { head, isOrganiser } = tournament;
  const [chosen, setChosen] = useState<number>();
  useEffect(() => setChosen(undefined), [head.round]);
  const number = chosen ?? head.round ?? 0;
  const { round, error } = useRound(head, number);
  if (!number) return <p class="soft">{t.noPairings}</p>;
  const title = `${views.pairings} · ${t.round({ n: number })}`;
  const idle = round?.byes.filter(({ bye, removed }) => bye !== "notEntered" && !removed) ?? [];
  return (
    <>
      <div class="spread wrapping">
        <h2>{title}</h2>
        <fieldset class="row choices on-screen" aria-label={t.rounds}>
          {Array.from({ length: head.round ?? 0 }, (_, index) => index + 1).map((n) => (
            <button
              key={n}
              type="button"
              class="icon"
              aria-label={t.round({ n })}
              aria-pressed={n === number}
              onClick={() => setChosen(n)}
            >
              {n}
            </button>
          ))}
        </fieldset>
      </div>
      {round ? (
        <Boards tournament={tournament} label={title} boards={round.boards} />
      ) : (
        <Pending error={error} />
      )}
      {idle.length > 0 && (
        <div>
          <h3 class="eyebrow">{t.noGame}</h3>
          <ul class="list idle">
            {idle.map((person) => (
              <li key={person.name} class="spread">
                <Name person={person} rated />
                <span class="soft">
                  {word(byes, person.bye)} <b>{halves(person.points)}</b>
                </span>
              </li>
            ))}
          </ul>
        </div>
      )}
      {round?.byHand && <small>{t.byHand}</small>}
      {isOrganiser && head.overTheBoard && head.phase === "round" && (
        <small class="wide-only on-screen">{t.keys}</small>
      )}
    </>
  );
}
