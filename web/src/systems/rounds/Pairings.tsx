import { useEffect, useState } from "preact/hooks";
import { word } from "../../i18n/texts";
import type { Fixture, Round } from "../../net/contract";
import type { Head } from "../../net/types";
import { Diagram } from "../../starts/Diagram";
import type { Tournament } from "../../tournament/useTournament";
import { Pending } from "../../ui/Empty";
import { Boards } from "./Boards";
import { Repairs } from "./desk/Repairs";
import { useDocument } from "./documents";
import { Name } from "./Name";
import { halves } from "./notation";
import { byes, t, views } from "./text";

const MOST_BUTTONS = 20;

export function useRound(head: Head, number: number | undefined) {
  const name = number ? `rounds?round=${number}` : undefined;
  const { data, error } = useDocument<{ rounds: Round[] }>(head, name);
  return { round: data?.rounds[0], error };
}

/** Players in a hall need it to set up their boards. */
export function RoundStart({ head, boards = [] }: { head: Head; boards?: Fixture[] }) {
  const fen = (boards.findLast(({ result }) => !result) ?? boards[0])?.initialFen;
  return fen && !head.position ? <Diagram position={{ fen }} /> : null;
}

interface ChoiceProps {
  rounds: number;
  chosen: number;
  choose: (round: number) => void;
}

function RoundChoice({ rounds, chosen, choose }: ChoiceProps) {
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  if (rounds > MOST_BUTTONS) {
    return (
      <select
        class="on-screen"
        aria-label={t.rounds}
        value={chosen}
        onChange={(event) => choose(Number(event.currentTarget.value))}
      >
        {numbers.map((n) => (
          <option key={n} value={n}>
            {t.round({ n })}
          </option>
        ))}
      </select>
    );
  }
  return (
    <fieldset class="row choices on-screen" aria-label={t.rounds}>
      {numbers.map((n) => (
        <button
          key={n}
          type="button"
          class="icon"
          aria-label={t.round({ n })}
          aria-pressed={n === chosen}
          onClick={() => choose(n)}
        >
          {n}
        </button>
      ))}
    </fieldset>
  );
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
        <RoundChoice rounds={head.round ?? 0} chosen={number} choose={setChosen} />
      </div>
      <RoundStart head={head} boards={round?.boards} />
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
      {isOrganiser && round && !round.isOver && <Repairs head={head} round={round} />}
      {round?.byHand && <small>{t.byHand}</small>}
      {isOrganiser && head.overTheBoard && head.phase === "round" && (
        <small class="wide-only on-screen">{t.keys}</small>
      )}
    </>
  );
}
