import "./starts.css";
import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import { sayPosition } from "../board/speech";
import { useStart } from "../board/steps";
import type { Position } from "../net/contract";
import { t } from "./text";

export function titleOf({ eco, name }: Position): string {
  return [eco, name].filter(Boolean).join(" ");
}

/** A start that the server has checked, with its name and the side to move. */
export function Diagram({ position }: { position: Position }) {
  const step = useStart({ initialFen: position.fen });
  return (
    <figure class="diagram">
      <Board step={step} orientation="white" small />
      <figcaption>
        <b>{titleOf(position)}</b>
        <span>{t[step.position.turn]}</span>
        <small aria-hidden="true">{position.fen}</small>
        <span class="sr-only">{sayPosition(step.position)}</span>
      </figcaption>
    </figure>
  );
}

/** One opening of a book at a time. */
export function Book({ openings }: { openings: Position[] }) {
  const [chosen, choose] = useState(0);
  const shown = openings[chosen] ?? openings[0];
  return (
    <>
      {openings.length > 1 && (
        <label class="field">
          <b>{t.inBook({ n: openings.length })}</b>
          <select onChange={(event) => choose(event.currentTarget.selectedIndex)}>
            {openings.map((opening, index) => (
              <option key={`${index} ${opening.fen}`} selected={index === chosen}>
                {opening.name ? `${index + 1}. ${titleOf(opening)}` : t.numbered({ n: index + 1 })}
              </option>
            ))}
          </select>
        </label>
      )}
      {shown && <Diagram position={shown} />}
    </>
  );
}
