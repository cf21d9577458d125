import "./seat.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Color } from "../net/contract";
import type { Outcome } from "../net/types";
import { Icon } from "../ui/Icon";
import { PlayerName } from "../ui/PlayerName";
import { initialOf, lowTimeMs, reading } from "./clock";
import type { LiveGame } from "./LiveGame";
import { t } from "./text";

interface Props {
  game: LiveGame;
  color: Color;
  /** A time to show in place of the live one, in a replay. */
  frozenMs?: number;
  /** The arbiter's result, in place of the game's own. */
  corrected?: Outcome;
  linked?: boolean;
  class?: string;
}

/** A player's name and clock. */
export function Seat({ game, color, frozenMs, corrected, linked, class: place = "" }: Props) {
  const state = game.state.value;
  if (!state) return <div class={`seat ${place}`} />;
  const player = state[color];
  const name = <PlayerName player={player} />;
  return (
    <div class={`seat ${place}`}>
      <span class={`side ${color}`} />
      {linked ? (
        <div class="seated">
          <a class="plain" href={`/@/${player.name}`}>
            {name}
          </a>
          {state.clock.blackInitial !== undefined && (
            <span class="chip hot">{color === "white" ? t.mustWin : t.drawWins}</span>
          )}
        </div>
      ) : (
        name
      )}
      {player.berserk && <Icon name="berserk" label={t.berserk} />}
      {(corrected ?? state).winner === color && <Icon name="trophy" label={t[color]} />}
      <ClockFace game={game} color={color} frozenMs={frozenMs} />
    </div>
  );
}

/** Writes to the page itself, on each tenth of a second, so that nothing else is rendered again. */
function ClockFace({ game, color, frozenMs }: Props) {
  const face = useRef<HTMLSpanElement>(null);
  const state = game.state.value;
  const isRunning = game.running === color;
  useLayoutEffect(() => {
    let timer = 0;
    const element = face.current as HTMLElement;
    const tick = () => {
      const ms = frozenMs ?? game.remainingMs(color);
      const { text, lastsMs } = reading(ms);
      element.textContent = text;
      element.dataset.low = String(ms < lowTimeMs(state ? initialOf(state, color) : 0));
      if (isRunning && ms > 0) timer = setTimeout(tick, lastsMs);
    };
    tick();
    return () => clearTimeout(timer);
  }, [state, isRunning, color, frozenMs]);
  return (
    <span
      ref={face}
      class={`clock ${isRunning ? "running" : ""}`}
      role="timer"
      aria-label={t.clockOf({ name: state?.[color].name ?? "" })}
    />
  );
}
