/** Moves and positions in words, for screen readers. */

import type { Chess } from "chessops/chess";
import { charToRole, makeSquare } from "chessops/util";
import { texts } from "../i18n/texts";
import type { Color } from "../net/contract";

export const pieces = texts({
  king: ["king", "roi"],
  queen: ["queen", "dame"],
  rook: ["rook", "tour"],
  bishop: ["bishop", "fou"],
  knight: ["knight", "cavalier"],
  pawn: ["pawn", "pion"],
});

export const sides = texts({ white: ["White", "Blancs"], black: ["Black", "Noirs"] });

const signs = texts({
  "O-O-O": ["castles queenside", "grand roque"],
  "O-O": ["castles kingside", "petit roque"],
  x: ["takes", "prend"],
  "=": ["promotes to", "promu en"],
  "+": ["check", "échec"],
  "#": ["checkmate", "échec et mat"],
});

export function sayMove(san: string): string {
  const words = (san.match(/O-O-O|O-O|[a-h][1-8]|./g) ?? []).map((part) => {
    const role = /^[KQRBN]$/.test(part) && charToRole(part);
    return role ? pieces[role] : (signs[part as keyof typeof signs] ?? part);
  });
  return words.join(" ");
}

export function sayPosition({ board }: Chess): string {
  const army = (color: Color) =>
    (Object.keys(pieces) as (keyof typeof pieces)[]).flatMap((role) =>
      [...board.pieces(color, role)].map((square) => `${pieces[role]} ${makeSquare(square)}`),
    );
  return `${sides.white}: ${army("white").join(", ")}. ${sides.black}: ${army("black").join(", ")}.`;
}
