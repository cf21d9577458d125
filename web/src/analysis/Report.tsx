/** What the engine makes of the whole game: its course, each side's accuracy, and the mistakes. */
import { makeSan } from "chessops/san";
import { parseUci } from "chessops/util";
import { localSan, type Step } from "../board/steps";
import type { Color } from "../net/contract";
import type { Snapshot } from "../net/types";
import { type Fault, faultOf, gameAccuracy, winPercent } from "./accuracy";
import { t } from "./text";
import type { Opinion } from "./useEngine";

export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export interface Finding {
  ply: number;
  fault: Fault;
  mover: Color;
  /** Such as `12… Nf6??`. */
  played: string;
  better: string;
}

/** `opinions` are those of the first steps, as far as the engine has come. */
export function findings(steps: Step[], opinions: Opinion[]): Finding[] {
  return opinions.slice(1).flatMap((after, at) => {
    const [before, { position }, step] = [
      opinions[at] as Opinion,
      steps[at] as Step,
      steps[at + 1] as Step,
    ];
    const best = parseUci(before.line[0] ?? "");
    const fault = faultOf(before, after, position.turn);
    if (!fault || !best || before.line[0] === step.uci) return [];
    const number = `${position.fullmoves}${position.turn === "white" ? "." : "…"}`;
    const played = `${number} ${localSan(step.san)}${MARKS[fault]}`;
    const better = localSan(makeSan(position, best));
    return { ply: at + 1, fault, mover: position.turn, played, better };
  });
}

interface GraphProps {
  opinions: Opinion[];
  plies: number;
  ply: number;
  found: Finding[];
  goTo: (ply: number) => void;
}

export function Graph({ opinions, plies, ply, found, goTo }: GraphProps) {
  const height = (at: number) => (100 - winPercent(opinions[at] as Opinion)).toFixed(1);
  const course = opinions.map((_, at) => `L${at} ${height(at)}`).join("");

  function seek(event: MouseEvent) {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    goTo(Math.round(((event.clientX - left) / width) * plies));
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys go through the moves
    <svg
      class="course"
      viewBox={`0 0 ${plies} 100`}
      preserveAspectRatio="none"
      role="img"
      aria-label={t.graph}
      onClick={seek}
    >
      <path class="white" d={`M0 100${course}V100z`} />
      <path d={`M0 50H${plies}`} />
      <path class="here" d={`M${ply} 0V100`} />
      {found.map((each) => (
        <path key={each.ply} class={`dot ${each.fault}`} d={`M${each.ply} ${height(each.ply)}h0`} />
      ))}
    </svg>
  );
}

interface SideProps {
  state: Snapshot;
  color: Color;
  first: Color;
  /** Undefined until all are known. */
  opinions?: Opinion[];
  found: Finding[];
  class: string;
}

/** Lichess counts the usual start as +15 centipawns. */
export function Side({ state, color, first, opinions, found, class: place }: SideProps) {
  const scores = opinions && (state.initialFen ? opinions : [{ cp: 15 }, ...opinions.slice(1)]);
  const accuracy = scores && gameAccuracy(scores, first, color);
  const counts = { inaccuracy: 0, mistake: 0, blunder: 0 };
  for (const { fault, mover } of found) counts[fault] += Number(mover === color);
  return (
    <div class={`judged ${place}`}>
      <p class="spread">
        <span class="row">
          <span class={`side ${color}`} /> {state[color].name}
        </span>
        {accuracy !== undefined && <b>{t.accuracy({ n: Math.round(accuracy) })}</b>}
      </p>
      <small>{t.counts(counts)}</small>
    </div>
  );
}
