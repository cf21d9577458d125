import { useEffect, useRef } from "preact/hooks";
import { sayPosition, sides } from "../board/speech";
import { readMove, type Step } from "../board/steps";
import { duration } from "../i18n/format";
import type { Color } from "../net/contract";
import { announce, notify } from "../shell/notices";
import { usesKeyboard } from "../shell/preferences";
import { type LiveGame, other } from "./LiveGame";
import { t } from "./text";

/** A move typed on the opponent's turn is a premove. */
export function MoveInput({ game, step, mine }: { game: LiveGame; step: Step; mine: Color }) {
  const { position } = step;
  const input = useRef<HTMLInputElement>(null);
  const premove = useRef("");

  function attempt(move: string) {
    const uci = readMove(step, move);
    if (uci) game.move(uci);
    else notify(t.notLegal({ move }));
  }

  function submit(event: Event) {
    event.preventDefault();
    const field = input.current as HTMLInputElement;
    const move = field.value.trim();
    field.value = premove.current = "";
    const clock = (c: Color) => `${sides[c]} ${duration(Math.floor(game.remainingMs(c) / 1000))}.`;
    if (move === "?") notify(t.typeHelp);
    else if (move === ".")
      announce(`${clock(mine)} ${clock(other(mine))} ${sayPosition(position)}`);
    else if (move && position.turn === mine) attempt(move);
    else if (move) {
      premove.current = move;
      notify(t.queued({ move }));
    }
  }

  useEffect(() => {
    if (usesKeyboard) input.current?.focus({ preventScroll: true });
  }, []);

  useEffect(() => {
    if (position.turn !== mine || !premove.current) return;
    attempt(premove.current);
    premove.current = "";
  }, [position]);

  return (
    <form onSubmit={submit}>
      <input
        ref={input}
        aria-label={t.typeMove}
        aria-description={t.typeHelp}
        placeholder={t.typeExample}
        maxLength={12}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
    </form>
  );
}
