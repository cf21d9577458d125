import type { Crosstable, Playoff } from "../../net/contract";
import { useServerNow } from "../../net/hooks";
import type { Tournament } from "../../tournament/useTournament";
import { Boards } from "./Boards";
import { useDocument } from "./documents";
import { RoundStart, useRound } from "./Pairings";
import { Standings } from "./Tables";
import { t, views } from "./text";

const ROWS = 10;
const TURN_MS = 8000;

/** The boards while they are played, and else the standings. A long list turns its own pages. */
export function Projected({ tournament }: { tournament: Tournament }) {
  const { head } = tournament;
  const { round } = useRound(head, head.phase === "round" ? head.round : undefined);
  const playoff = useDocument<Playoff>(head, head.phase === "playoff" ? "playoff" : undefined).data;
  const boards = round?.boards ?? playoff?.parts.flatMap((part) => part.games).slice(-ROWS);
  const table = useDocument<Crosstable>(head, boards ? undefined : "crosstable").data;
  const pages = Math.ceil((boards ?? table?.players ?? []).length / ROWS) || 1;
  const from = (Math.floor(useServerNow(1000) / TURN_MS) % pages) * ROWS;
  const title = round ? t.round({ n: round.round }) : views.playoff;
  return (
    <section class="card stack papers">
      {boards && <h2>{title}</h2>}
      {head.overTheBoard && <RoundStart head={head} boards={round?.boards} />}
      {boards && (
        <Boards
          tournament={{ ...tournament, isOrganiser: false }}
          label={title}
          boards={boards.slice(from, from + ROWS)}
          from={from + 1}
          counted={round ? t.board : t.game}
        />
      )}
      {table && (
        <Standings
          head={head}
          table={{ ...table, players: table.players.slice(from, from + ROWS) }}
        />
      )}
    </section>
  );
}
