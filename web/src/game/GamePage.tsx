import type { Color, ExportedGame } from "../net/contract";
import type { Snapshot } from "../net/types";
import "./game.css";
import { useEffect, useState } from "preact/hooks";
import { isMe } from "../account/session";
import { useGameRecord } from "../arbiter/useGameRecord";
import { Board } from "../board/Board";
import { localSan, START, type Step, useSteps } from "../board/steps";
import { useGet } from "../net/hooks";
import { send } from "../net/socket";
import { useTitle } from "../shell/navigation";
import { confirmsMoves } from "../shell/preferences";
import { site } from "../site/site";
import { Empty, Pending } from "../ui/Empty";
import { lazy } from "../ui/Lazy";
import { ConfirmMove, Controls, FirstMove } from "./Controls";
import { turnAfter } from "./clock";
import { useCommentary } from "./commentary";
import { Evaluations } from "./Evaluations";
import { GameFacts } from "./GameFacts";
import { type LiveGame, other, useGame } from "./LiveGame";
import { MoveInput } from "./MoveInput";
import { MoveList } from "./MoveList";
import { Result } from "./Result";
import { Seat } from "./Seat";
import { pairedAt } from "./seating";
import { t } from "./text";

/** A board that took less than this to appear is not worth an event in the game's log. */
const NOTICEABLY_LATE_MS = 300;

const GameChat = lazy(() => import("./GameChat"));

export default function GamePage({ id }: { id: string }) {
  const game = useGame(id);
  const state = game.state.value;
  if (game.missing.value) return <Empty title={t.missing} />;
  return state ? <Table game={game} state={state} /> : <Pending />;
}

function Table({ game, state }: { game: LiveGame; state: Snapshot }) {
  const mine = (["white", "black"] as Color[]).find((color) => isMe(state[color].name));
  const plays = game.isInPlay ? mine : undefined;
  const steps = useSteps(game.moves, state);
  const lastPly = steps.length - 1;
  const [browsed, setBrowsed] = useState(Number(location.hash.slice(1)) || undefined);
  const ply = Math.min(browsed ?? lastPly, lastPly);
  const [flipped, setFlipped] = useState(false);
  const linked = new URLSearchParams(location.search).get("side") === "black" ? "black" : "white";
  const near = flipped ? other(mine ?? linked) : (mine ?? linked);
  const clockAt = useReplayClocks(game, state, ply < lastPly ? ply : undefined);
  const names = t.versus({ white: state.white.name, black: state.black.name });
  const record = useGameRecord(state);
  const seat = { game, corrected: record.corrected, linked: true };
  const latest = steps[lastPly] ?? START;

  const goTo = (to: number) => setBrowsed(to >= lastPly ? undefined : Math.max(0, to));
  const { isUnsent } = game.queue;
  // A move that is shown, and waits for the player to confirm it in this very position.
  const [chosen, setChosen] = useState<{ uci: string; from: Step }>();
  const unconfirmed = plays && chosen?.from === latest ? chosen.uci : undefined;
  const proposal = useSteps(unconfirmed ? [...game.moves, unconfirmed] : [], state).at(-1) ?? START;
  const hasChat = site.value.may.chat && (!state.tournament || record.tournament?.hasChat);
  const play = (uci: string) => {
    setChosen(undefined);
    game.move(uci);
  };

  useTitle(isUnsent ? t.notSent : plays === latest.position.turn ? t.yourTurn : names);
  useCommentary(game, steps, mine);
  useEffect(() => plays && setBrowsed(undefined), [lastPly]);
  useEffect(() => reportLateBoard(game.id), []);

  return (
    <div class={`game ${isUnsent ? "unsent" : ""}`}>
      <h1 class="sr-only">{names}</h1>
      <Seat class="far" {...seat} color={other(near)} frozenMs={clockAt(other(near))} />
      <Board
        // A takeback also ends a premove.
        key={state.takebacks}
        step={unconfirmed ? proposal : (steps[ply] ?? START)}
        orientation={near}
        plays={ply === lastPly && !unconfirmed ? plays : undefined}
        onMove={(uci) =>
          confirmsMoves.value === "on" ? setChosen({ uci, from: latest }) : play(uci)
        }
      />
      <Seat class="near" {...seat} color={near} frozenMs={clockAt(near)} />
      <div class="panel card">
        <div class="doing stack">
          {isUnsent && (
            <p class="problem" role="alert">
              {t.unsent({ move: localSan(latest.san) })}
            </p>
          )}
          {unconfirmed && (
            <ConfirmMove
              move={localSan(proposal.san)}
              yes={() => play(unconfirmed)}
              no={() => setChosen(undefined)}
            />
          )}
          {game.isInPlay && <FirstMove game={game} mine={mine} />}
          {plays && <Controls game={game} state={state} mine={plays} />}
          {plays && <MoveInput key={state.takebacks} game={game} step={latest} mine={plays} />}
          {!game.isInPlay && (
            <Result game={game} state={state} mine={mine} corrected={record.corrected} />
          )}
        </div>
        {mine && hasChat && (
          <GameChat game={game.id} opponent={state[other(mine)].name} isInPlay={game.isInPlay} />
        )}
        <MoveList steps={steps} ply={ply} goTo={goTo} flip={() => setFlipped(!flipped)} />
        {!plays && <Evaluations state={state} ply={ply} goTo={goTo} />}
        <GameFacts state={state} record={record} />
      </div>
    </div>
  );
}

/** What each clock showed at `ply` of a finished game. */
function useReplayClocks(game: LiveGame, state: Snapshot, ply: number | undefined) {
  const path = game.isInPlay ? undefined : `/game/export/${game.id}?clocks=true&moves=false`;
  const centiseconds = useGet<ExportedGame>(path).data?.clocks;
  return (color: Color) => {
    if (ply === undefined) return undefined;
    const first = color === turnAfter(0, state) ? 0 : 1;
    const found =
      centiseconds?.[Math.max(first, turnAfter(ply, state) === color ? ply - 2 : ply - 1)];
    return found === undefined ? undefined : found * 10;
  };
}

/** A hidden tab paints nothing, so this also counts the time until the player looks. */
function reportLateBoard(game: string): () => void {
  const frame = requestAnimationFrame(() => {
    const lateMs = Math.round(performance.now() - (pairedAt.get(game) ?? Infinity));
    pairedAt.delete(game);
    if (lateMs > NOTICEABLY_LATE_MS) send({ type: "boardLate", game, lateMs });
  });
  return () => cancelAnimationFrame(frame);
}
