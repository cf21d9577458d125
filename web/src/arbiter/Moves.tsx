import "./moves.css";
import { useState } from "preact/hooks";
import { texts } from "../i18n/texts";
import type { BoardMoves } from "../net/contract";
import { useGet } from "../net/hooks";
import { Diagram } from "../starts/Diagram";
import { Pending } from "../ui/Empty";
import { IconButton } from "../ui/Icon";

const t = texts({
  previous: ["Previous move", "Coup précédent"],
  next: ["Next move", "Coup suivant"],
});

/** A game that was played in a hall, move by move. */
export default function Moves({ tournament, slot }: { tournament: string; slot: string }) {
  const path = `/api/tournament/${tournament}/moves?slot=${encodeURIComponent(slot)}`;
  const { data, error } = useGet<BoardMoves>(path);
  const [ply, setPly] = useState(0);
  if (!data) return <Pending error={error} />;
  const go = (to: number) => setPly(Math.max(0, Math.min(to, data.moves.length)));
  const number = (at: number) => {
    const [, turn, , , , move] = data.fens[at]?.split(" ") ?? [];
    return turn === "w" ? `${move}. ` : "";
  };
  return (
    <div class="stack score-sheet">
      <Diagram key={ply} position={{ fen: data.fens[ply] ?? "" }} />
      <div class="row">
        <IconButton name="previous" label={t.previous} onClick={() => go(ply - 1)} />
        <IconButton name="next" label={t.next} onClick={() => go(ply + 1)} />
      </div>
      <div class="row choices">
        {data.moves.map((san, at) => (
          <button key={at} type="button" aria-pressed={ply === at + 1} onClick={() => go(at + 1)}>
            {number(at)}
            {san}
          </button>
        ))}
      </div>
    </div>
  );
}
