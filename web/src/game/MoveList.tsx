import { useLayoutEffect, useRef } from "preact/hooks";
import { sayMove } from "../board/speech";
import { localSan, START, type Step } from "../board/steps";
import { PreferencesButton } from "../preferences/PreferencesButton";
import { IconButton } from "../ui/Icon";
import { t } from "./text";

interface Props {
  steps: Step[];
  ply: number;
  goTo: (ply: number) => void;
  flip: () => void;
  /** By ply, such as `?!`. */
  marks?: (string | undefined)[];
}

export function MoveList({ steps, ply, goTo, flip, marks }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const last = steps.length - 1;
  // Moves are numbered as the start says, and Black may be first.
  const { fullmoves, turn } = (steps[0] ?? START).position;
  const skipped = Number(turn === "black");
  const rows = last && Math.ceil((last + skipped) / 2);

  // Before the paint, so that a key always steps from the move that is shown.
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const to = { ArrowLeft: ply - 1, ArrowRight: ply + 1, Home: 0, End: last }[event.key];
      const isTyping = event.target instanceof HTMLInputElement && event.target.value !== "";
      if (
        to === undefined ||
        document.querySelector("dialog[open]") ||
        isTyping ||
        event.altKey ||
        event.metaKey
      )
        return;
      event.preventDefault();
      goTo(to);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [ply, last]);

  // Only the list scrolls: scrollIntoView would also move the board from under a finger.
  useLayoutEffect(() => {
    const box = list.current as HTMLElement;
    const centre = () => {
      const current = box.querySelector<HTMLElement>("[aria-current=true]");
      box.scrollTop = current
        ? current.offsetTop - (box.clientHeight - current.offsetHeight) / 2
        : 0;
    };
    centre();
    // A result or a draw offer takes its room from the list.
    const resizes = new ResizeObserver(centre);
    resizes.observe(box);
    return () => resizes.disconnect();
  }, [ply]);

  function move(at: number) {
    const san = steps[at]?.san;
    return (
      san && (
        <button
          type="button"
          tabIndex={at === Math.max(ply, 1) ? 0 : -1}
          aria-current={at === ply}
          aria-description={sayMove(san)}
          onClick={() => goTo(at)}
        >
          {localSan(san)}
          {marks?.[at]}
        </button>
      )
    );
  }

  return (
    <div class="score-sheet">
      <ol ref={list} class="moves" aria-label={t.moves}>
        {Array.from({ length: rows }, (_, i) => i).map((row) => (
          <li key={row} data-number={fullmoves + row}>
            {row < skipped ? <span class="skipped">…</span> : move(2 * row + 1 - skipped)}
            {move(2 * row + 2 - skipped)}
          </li>
        ))}
      </ol>
      <div class="spread">
        <PreferencesButton asIcon />
        <IconButton name="flip" label={t.flip} onClick={flip} />
        <IconButton name="first" label={t.first} onClick={() => goTo(0)} />
        <IconButton name="previous" label={t.previous} onClick={() => goTo(ply - 1)} />
        <IconButton name="next" label={t.next} onClick={() => goTo(ply + 1)} />
        <IconButton name="last" label={t.last} onClick={() => goTo(last)} />
      </div>
    </div>
  );
}
