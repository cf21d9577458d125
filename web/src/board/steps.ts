/** A game's positions, and moves as people write them. */
import { Chess, castlingSide, normalizeMove } from "chessops/chess";
import { makeBoardFen, parseFen } from "chessops/fen";
import { makeSanAndPlay, parseSan } from "chessops/san";
import type { Move, NormalMove } from "chessops/types";
import { kingCastlesTo, makeUci, parseUci } from "chessops/util";
import { useMemo, useRef } from "preact/hooks";
import { language } from "../i18n/texts";

/** A position, and the move that led to it. */
export interface Step {
  position: Chess;
  fen: string;
  uci: string;
  san: string;
  isChess960: boolean;
}

/** How a game starts, as a frame or an export says it. */
export interface Start {
  variant?: string;
  initialFen?: string;
}

const ENGLISH_PIECES = "KQRBN";
const FRENCH_PIECES = "RDTFC";

function step(position: Chess, isChess960: boolean, uci = "", san = ""): Step {
  return { position, isChess960, uci, san, fen: makeBoardFen(position.board) };
}

export const START = step(Chess.default(), false);

/** The step before the first move. */
export function useStart({ variant, initialFen }: Start = {}): Step {
  return useMemo(() => {
    if (!initialFen) return START;
    const setup = parseFen(initialFen).unwrap();
    return step(Chess.fromSetup(setup).unwrap(), variant === "chess960");
  }, [variant, initialFen]);
}

/** The step of each ply, from 0. A step stays the same object for as long as its move stands. */
export function useSteps(moves: string[], start?: Start): Step[] {
  const first = useStart(start);
  const known = useRef([first]);
  const steps = [first];
  let position = first.position;
  for (const [index, uci] of moves.entries()) {
    let next = known.current[index + 1];
    if (next?.uci !== uci || known.current[index] !== steps[index]) {
      const after = position.clone();
      next = step(after, first.isChess960, uci, makeSanAndPlay(after, parseUci(uci) as Move));
    }
    steps.push(next);
    position = next.position;
  }
  known.current = steps;
  return steps;
}

/** As the server spells it: castling is the king's two squares, but in Chess960 it takes its rook. */
export function uciOf({ position, isChess960 }: Step, move: NormalMove): string {
  const side = !isChess960 && castlingSide(position, move);
  return makeUci(side ? { from: move.from, to: kingCastlesTo(position.turn, side) } : move);
}

function translate(text: string, from: string, to: string): string {
  return text.replace(/[A-Z]/g, (letter) => to[from.indexOf(letter)] ?? letter);
}

export function localSan(san: string): string {
  return language.value === "fr" ? translate(san, ENGLISH_PIECES, FRENCH_PIECES) : san;
}

/** The legal move meant by `e2e4`, or by `Nf3` in the reader's language, as UCI. */
export function readMove(from: Step, typed: string): string | undefined {
  const { position } = from;
  const text = typed.replace(/[\s!?]/g, "");
  const plain = parseUci(text.toLowerCase().replace("-", ""));
  if (plain && "from" in plain && position.isLegal(normalizeMove(position, plain))) {
    return !from.isChess960 || position.dests(plain.from).has(plain.to)
      ? uciOf(from, plain)
      : undefined;
  }
  const castling = /^[o0]-?[o0](-?[o0])?[+#]?$/i.exec(text);
  const san = castling
    ? `O-O${castling[1] ? "-O" : ""}`
    : text.replace(
        /([18])=?([a-z])([+#]?)$/i,
        (_, rank, piece) => `${rank}=${piece.toUpperCase()}`,
      );
  // As typed first: `bxc3` is the pawn's move if there is one, and else the bishop's.
  for (const spelling of [san, san.charAt(0).toUpperCase() + san.slice(1)]) {
    const isFrench = language.value === "fr";
    const move = parseSan(
      position,
      isFrench ? translate(spelling, FRENCH_PIECES, ENGLISH_PIECES) : spelling,
    );
    if (move && "from" in move) return uciOf(from, move);
  }
}
