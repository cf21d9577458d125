/** The piece sets other than chessground's own. Each piece is drawn on a square of 100. */
import type { pieceSet } from "../shell/preferences";
import { localSan } from "./steps";

const FOOT = "L76 80v8H24v-8z";
const OUTLINES = {
  pawn: "M36 76l8-28a13 13 0 1 1 12 0l8 28l7 5v7H29v-7z",
  knight: `M31 76c0-14 13-18 16-30l-11 6-8 7-10-9 14-22 6-5 1-11 10 8c20 3 25 26 21 56${FOOT}`,
  bishop: `M33 76l8-14c-15-10-8-27 6-38a6.5 6.5 0 1 1 6 0l6 6-9 13 4 3 9-11c7 10 6 21-4 27l8 14${FOOT}`,
  rook: `M32 76l4-36-8-6V16h10v8h7v-8h10v8h7v-8h10v18l-8 6 4 36${FOOT}`,
  queen: `M30 76L13 28l18 20 1-30 12 26 6-33 6 33 12-26 1 30 18-20-17 48${FOOT}`,
  king: `M31 76L20 50c-4-16 16-20 26-10V27h-8v-8h8v-9h8v9h8v8h-8v13c10-10 30-6 26 10L69 76${FOOT}`,
};
const LETTERS = { pawn: "P", knight: "N", bishop: "B", rook: "R", queen: "Q", king: "K" };
const INKS = { white: ["#fffaf0", "#27201a"], black: ["#27201a", "#fffaf0"] } as const;

type Role = keyof typeof OUTLINES;
type Drawing = (role: Role, body: string, mark: string) => string;

const disc = (role: Role, body: string) =>
  `<circle cx="50" cy="50" r="${role === "pawn" ? 31 : 42}" fill="${body}" stroke="#120b06" stroke-width="3"/>`;

const SETS: Record<string, Drawing> = {
  flat: (role, body) =>
    `<path d="${OUTLINES[role]}" fill="${body}" stroke="#120b06" stroke-width="3.5" stroke-linejoin="round"/>`,
  tokens: (role, body, mark) =>
    `${disc(role, body)}<path d="${OUTLINES[role]}" fill="${mark}" transform="${
      role === "pawn" ? "translate(21 16)scale(.58)" : "translate(15 14)scale(.7)"
    }"/>`,
  letters: (role, body, mark) =>
    `${disc(role, body)}<text x="50" y="50" dy=".35em" text-anchor="middle" font-family="sans-serif" font-weight="700" font-size="${
      role === "pawn" ? 36 : 54
    }" fill="${mark}">${localSan(LETTERS[role])}</text>`,
};

const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];

export function drawPieces(set: typeof pieceSet.value): void {
  const draw = SETS[set];
  const rules = Object.entries(INKS).flatMap(([color, [body, mark]]) =>
    (Object.keys(OUTLINES) as Role[]).map((role) => {
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">${draw?.(role, body, mark)}</svg>`;
      const image = `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
      return `:root .cg-wrap piece.${color}.${role} { background-image: ${image} }`;
    }),
  );
  sheet.replaceSync(draw ? rules.join("") : "");
}
