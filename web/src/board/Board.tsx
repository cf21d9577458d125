import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./board.css";
import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Key, MoveMetadata } from "@lichess-org/chessground/types";
import { effect } from "@preact/signals";
import { chessgroundDests } from "chessops/compat";
import type { NormalMove, Role } from "chessops/types";
import { parseUci, squareRank } from "chessops/util";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { language } from "../i18n/texts";
import type { Color } from "../net/contract";
import { pieceSet, premovePromotion } from "../shell/preferences";
import { Promotion } from "./Promotion";
import { sayPosition } from "./speech";
import { type Step, uciOf } from "./steps";

interface Props {
  step: Step;
  orientation: Color;
  /** The side that the reader may move now, or premove. */
  plays?: Color;
  onMove?: (uci: string) => void;
  /** A picture only: no coordinates, no arrows, and nothing for a screen reader. */
  small?: boolean;
  /** A move to point out. */
  arrow?: string;
}

const isAnimated = !matchMedia("(prefers-reduced-motion: reduce)").matches;

let hasOwnPieces = false;
effect(() => {
  // The letters follow the language.
  const [set] = [pieceSet.value, language.value];
  hasOwnPieces ||= set !== "classic";
  if (hasOwnPieces) import("./pieces").then(({ drawPieces }) => drawPieces(pieceSet.peek()));
});

export function Board({ step, orientation, plays, onMove, arrow, small = false }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const ground = useRef<Api | null>(null);
  const [promoting, setPromoting] = useState<NormalMove>();
  const { position } = step;

  function moved(from: Key, to: Key, { premove }: MoveMetadata) {
    const move = parseUci(from + to) as NormalMove;
    const promotes = position.board.pawn.has(move.from) && squareRank(move.to) % 7 === 0;
    const promotion = premove ? premovePromotion.value : "ask";
    if (!promotes) onMove?.(uciOf(step, move));
    else if (promotion === "ask") setPromoting(move);
    else onMove?.(uciOf(step, { ...move, promotion }));
  }

  function promote(promotion?: Role) {
    setPromoting(undefined);
    if (promoting && promotion) onMove?.(uciOf(step, { ...promoting, promotion }));
    else show();
  }

  function show() {
    const isToMove = plays === position.turn;
    ground.current?.set({
      fen: step.fen,
      orientation,
      turnColor: position.turn,
      check: position.isCheck(),
      lastMove: step.uci ? ([step.uci.slice(0, 2), step.uci.slice(2, 4)] as Key[]) : undefined,
      movable: {
        color: plays,
        dests: isToMove ? chessgroundDests(position, { chess960: step.isChess960 }) : new Map(),
        events: { after: moved },
      },
    });
    if (isToMove) ground.current?.playPremove();
    else if (!plays) ground.current?.cancelMove();
  }

  useLayoutEffect(() => {
    const wrap = element.current as HTMLElement;
    const api = Chessground(wrap, {
      fen: step.fen,
      orientation,
      viewOnly: small,
      coordinates: !small,
      disableContextMenu: !small,
      animation: { enabled: isAnimated, duration: 160 },
      movable: { free: false },
      drawable: { enabled: !small, visible: !small },
    });
    ground.current = api;
    // Chessground remembers where the board is, but a banner above may have moved it since.
    for (const press of ["mousedown", "touchstart"]) {
      wrap.addEventListener(press, api.state.dom.bounds.clear, { capture: true, passive: true });
    }
    return () => api.destroy();
  }, []);

  useLayoutEffect(() => {
    setPromoting(undefined);
    show();
  }, [step, orientation, plays]);

  useLayoutEffect(() => {
    const [orig, dest] = [arrow?.slice(0, 2) as Key, arrow?.slice(2, 4) as Key];
    if (!small) ground.current?.setAutoShapes(arrow ? [{ orig, dest, brush: "green" }] : []);
  }, [arrow]);

  return (
    <div class="board">
      <div ref={element} aria-hidden="true" />
      {!small && <p class="sr-only position">{sayPosition(position)}</p>}
      {promoting && <Promotion color={position.turn} choose={promote} />}
    </div>
  );
}
