/** Stockfish, in a worker that lives as long as the page that asked for it. */
import address from "virtual:stockfish";
import { makeFen } from "chessops/fen";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Step } from "../board/steps";
import type { Score } from "./accuracy";

export interface Opinion extends Score {
  /** The best line, in UCI. */
  line: string[];
}

/** A count and not a time, so that a slow phone is as careful as a fast computer. */
const NODES = 200_000;
const MATE_CP = 10_000;

/** A position is known by the moves that lead to it, since they decide a repetition. */
const keyOf = (steps: Step[], ply: number) =>
  steps
    .slice(1, ply + 1)
    .map(({ uci }) => uci)
    .join(" ");

export interface Engine {
  opinion: (steps: Step[], ply: number) => Opinion | undefined;
  hasFailed: boolean;
}

/** It thinks of the position that is `shown` first, and then goes through the `game`. */
export function useEngine(game: Step[], shown: Step[], shownPly: number): Engine {
  const known = useRef(new Map<string, Opinion>()).current;
  const worker = useRef<Worker>(undefined);
  const isThinking = useRef(false);
  const [, setAnswers] = useState(0);
  const [hasFailed, setFailed] = useState(false);

  useEffect(() => {
    const started = new Worker(address);
    started.onerror = () => setFailed(true);
    started.postMessage(`setoption name UCI_Chess960 value ${game[0]?.isChess960}`);
    // By default it plays for a win, which would tilt each score towards the side to move.
    started.postMessage("setoption name Contempt value 0");
    worker.current = started;
    return () => started.terminate();
  }, []);

  useEffect(() => {
    if (!worker.current || isThinking.current) return;
    const isShown = !known.has(keyOf(shown, shownPly));
    const steps = isShown ? shown : game;
    const ply = isShown ? shownPly : game.findIndex((_, at) => !known.has(keyOf(game, at)));
    if (ply < 0) return;
    isThinking.current = true;
    think(worker.current, steps, ply).then((opinion) => {
      known.set(keyOf(steps, ply), opinion);
      isThinking.current = false;
      setAnswers(known.size);
    });
  });

  return { opinion: (steps, ply) => known.get(keyOf(steps, ply)), hasFailed };
}

async function think(worker: Worker, steps: Step[], ply: number): Promise<Opinion> {
  const [start, { position }] = [steps[0] as Step, steps[ply] as Step];
  const side = position.turn === "white" ? 1 : -1;
  if (position.isCheckmate()) return { cp: -side * MATE_CP, mate: 0, line: [] };
  let latest: Opinion = { cp: 0, line: [] };
  if (position.isEnd()) return latest;
  return new Promise((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<string>) => {
      if (data.startsWith("bestmove")) return resolve(latest);
      const [, unit, amount, line] =
        / score (cp|mate) (-?\d+) nodes .* pv ([a-h1-8qrnk ]+)(?: |$)/.exec(data) ?? [];
      if (!line) return;
      const value = side * Number(amount);
      const score = unit === "cp" ? { cp: value } : { cp: Math.sign(value) * MATE_CP, mate: value };
      latest = { ...score, line: line.split(" ").filter((uci) => uci.length > 3) };
    };
    worker.postMessage(
      `position fen ${makeFen(start.position.toSetup())} moves ${keyOf(steps, ply)}`,
    );
    worker.postMessage(`go nodes ${NODES}`);
  });
}
