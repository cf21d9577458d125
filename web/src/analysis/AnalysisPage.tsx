/** A finished game under the engine's eye, with a board on which to try other moves. */
import "../game/game.css";
import "./analysis.css";
import { makeSanVariation } from "chessops/san";
import type { Move } from "chessops/types";
import { parseUci } from "chessops/util";
import { useEffect, useState } from "preact/hooks";
import { isMe } from "../account/session";
import { Board } from "../board/Board";
import { localSan, readMove, START, type Step, useSteps } from "../board/steps";
import { other, useGame } from "../game/LiveGame";
import { MoveList } from "../game/MoveList";
import { gamesInPlay } from "../game/seating";
import { t as shared } from "../game/text";
import { language } from "../i18n/texts";
import type { Snapshot } from "../net/types";
import { useTitle } from "../shell/navigation";
import { announce, notify } from "../shell/notices";
import { Empty, Pending } from "../ui/Empty";
import { Form, type Values } from "../ui/Form";
import { findings, Graph, MARKS, Side } from "./Report";
import { t } from "./text";
import { type Opinion, useEngine } from "./useEngine";

const LINE_PLIES = 6;

export default function AnalysisPage({ id }: { id: string }) {
  const game = useGame(id);
  const state = game.state.value;
  const [own] = gamesInPlay.value;
  if (game.missing.value) return <Empty title={shared.missing} />;
  if (!state) return <Pending />;
  if (!own && !game.isInPlay) return <Analysis state={state} />;
  return (
    <Empty title={own ? t.playing : t.inPlay}>
      <a href={`/game/${own ?? id}`}>{t.toGame}</a>
    </Empty>
  );
}

function Analysis({ state }: { state: Snapshot }) {
  const played = useSteps(state.moves, state);
  /** The moves of a line that is being tried, and the ply after which it leaves the game. */
  const [tried, setTried] = useState<{ moves: string[]; from: number }>();
  const steps = useSteps(tried?.moves ?? state.moves, state);
  const [ply, setPly] = useState(state.moves.length);
  const [near, setNear] = useState(
    isMe(state.black.name) ? ("black" as const) : ("white" as const),
  );
  const engine = useEngine(played, steps, ply);
  const step = steps[ply] ?? START;

  const all = played.map((_, at) => engine.opinion(played, at));
  const isDone = !all.includes(undefined);
  const opinions = (isDone ? all : all.slice(0, all.indexOf(undefined))) as Opinion[];
  const found = findings(played, opinions);
  const marks: string[] = [];
  for (const each of found)
    if (each.ply <= (tried?.from ?? Infinity)) marks[each.ply] = MARKS[each.fault];
  const opinion = engine.opinion(steps, ply);
  const title = t.title({ white: state.white.name, black: state.black.name });
  useTitle(title);
  useEffect(() => announce(isDone ? t.done : t.working), [isDone]);

  function showGame(at: number) {
    setTried(undefined);
    setPly(Math.max(0, Math.min(at, state.moves.length)));
  }

  function tryMove(uci: string) {
    const moves = tried?.moves ?? state.moves;
    if (moves[ply] !== uci) {
      setTried({ moves: [...moves.slice(0, ply), uci], from: Math.min(ply, tried?.from ?? ply) });
    }
    setPly(ply + 1);
  }

  function type({ move }: Values, form: HTMLFormElement) {
    const uci = readMove(step, String(move));
    if (uci) tryMove(uci);
    else notify(shared.notLegal({ move: String(move) }));
    form.reset();
  }

  const first = (played[0] ?? START).position.turn;
  const side = { state, first, found, opinions: isDone ? opinions : undefined };
  return (
    <div class="game analysis">
      <h1 class="sr-only">{title}</h1>
      <Side class="far" color={other(near)} {...side} />
      <Board
        step={step}
        orientation={near}
        plays={step.position.turn}
        onMove={tryMove}
        arrow={opinion?.line[0]}
      />
      <Side class="near" color={near} {...side} />
      <div class="panel card">
        <p class="opinion" role="status" aria-live={isDone ? "polite" : "off"}>
          {engine.hasFailed ? t.failed : opinion && <Verdict step={step} opinion={opinion} />}
        </p>
        <Graph
          opinions={opinions}
          plies={Math.max(1, state.moves.length)}
          ply={Math.min(ply, tried?.from ?? ply)}
          found={found}
          goTo={showGame}
        />
        {!isDone && <progress aria-label={t.working} value={opinions.length} max={all.length} />}
        <MoveList
          steps={steps}
          ply={ply}
          marks={marks}
          goTo={(to) => setPly(Math.max(0, Math.min(to, steps.length - 1)))}
          flip={() => setNear(other(near))}
        />
        {found.length > 0 && (
          <ul class="list faults" aria-label={t.faults}>
            {found.map((each) => (
              <li key={each.ply}>
                <button type="button" class="quiet" onClick={() => showGame(each.ply - 1)}>
                  <b class={each.fault}>{each.played}</b> {t[each.fault]}{" "}
                  {t.better({ move: each.better })}
                </button>
              </li>
            ))}
          </ul>
        )}
        <Form class="inline" submit={type}>
          <input
            name="move"
            aria-label={t.tryMove}
            placeholder={t.tryMove}
            maxLength={12}
            autocomplete="off"
            autocapitalize="off"
            required
          />
        </Form>
        {tried && (
          <button type="button" onClick={() => showGame(tried.from)}>
            {t.leaveLine}
          </button>
        )}
        <small class="spread">
          <a href={`/game/${state.game}`}>{t.toGame}</a>
          <a href="/assets/licences.txt">{t.credit}</a>
        </small>
      </div>
    </div>
  );
}

function Verdict({ step, opinion: { cp, mate, line } }: { step: Step; opinion: Opinion }) {
  if (mate === 0) return <b>{t.checkmate}</b>;
  const pawns = (cp / 100).toLocaleString(language.value, {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  const moves = line.slice(0, LINE_PLIES).map((uci) => parseUci(uci) as Move);
  return (
    <>
      <b>{mate === undefined ? pawns : `#${mate}`}</b>{" "}
      {localSan(makeSanVariation(step.position, moves))}
    </>
  );
}
