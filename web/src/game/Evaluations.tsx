/** What the bots of a game made of it, as a line each. Up is good for White. */

import { number } from "../i18n/format";
import { texts } from "../i18n/texts";
import type { Color, Evaluation, Evaluations as Reported } from "../net/contract";
import { useGet, useThrottled } from "../net/hooks";
import type { Snapshot } from "../net/types";
import { turnAfter } from "./clock";

const t = texts({
  title: [
    "The bots’ evaluations, move by move. Up is good for White.",
    "Les évaluations des robots, coup par coup. Vers le haut, avantage aux Blancs.",
  ],
});

const RELOAD_MS = 1500;
const COLORS: Color[] = ["white", "black"];

/** From -1 to 1, so that small edges show and a won game stays on the graph. */
function height({ cp = 0, mate }: Evaluation): number {
  return mate === undefined ? Math.tanh(cp / 500) : Math.sign(mate);
}

function score({ cp = 0, mate }: Evaluation): string {
  return mate === undefined ? `${cp > 0 ? "+" : ""}${number(cp / 100)}` : `#${mate}`;
}

interface Props {
  state: Snapshot;
  ply: number;
  goTo: (ply: number) => void;
}

export function Evaluations({ state, ply, goTo }: Props) {
  const plies = state.moves.length;
  const isOver = state.status !== "started";
  const bots = COLORS.filter((color) => state[color].title === "BOT").length;
  // Each report is an event of the game that is not a move.
  const reports = useThrottled(state.seq - plies, RELOAD_MS);
  const mayHaveAny = reports > 0 && bots >= (isOver ? 1 : 2);
  const path = mayHaveAny ? `/api/game/${state.game}/evaluations` : undefined;
  const all = useGet<Reported>(path, [reports, isOver]).data?.evaluations ?? [];
  if (!all.length) return null;

  const by = (color: Color) => all.filter((each) => turnAfter(each.ply - 1, state) === color);
  const trace = (line: Evaluation[]) =>
    line.map((each, i) => `${i ? "L" : "M"}${each.ply} ${-height(each).toFixed(3)}`).join("");
  function seek(event: MouseEvent) {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    goTo(Math.round(((event.clientX - left) / width) * plies));
  }
  return (
    <figure class="evaluations">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys go through the moves */}
      <svg
        viewBox={`0 -1.1 ${plies} 2.2`}
        preserveAspectRatio="none"
        role="img"
        aria-label={t.title}
        onClick={seek}
      >
        <path d={`M0 0H${plies}M${ply} -2V2`} />
        {COLORS.map((color) => (
          <path key={color} class={`by-${color}`} d={trace(by(color))} />
        ))}
      </svg>
      <figcaption class="spread">
        {COLORS.map((color) => {
          const latest = by(color).findLast((each) => each.ply <= ply);
          return (
            <span key={color} class={`by-${color}`}>
              {latest && `${color === "white" ? "━" : "┅"} ${state[color].name} ${score(latest)}`}
            </span>
          );
        })}
      </figcaption>
    </figure>
  );
}
