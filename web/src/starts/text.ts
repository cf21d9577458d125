import type { Start } from "../board/steps";
import { texts } from "../i18n/texts";

export const t = texts({
  fromPosition: ["From a position", "Position imposée"],
  book: ["{n} {n:opening|openings}", "{n} {n:ouverture|ouvertures}"],
  handicap: ["Time odds", "Handicap de temps"],
  white: ["White to move", "Trait aux Blancs"],
  black: ["Black to move", "Trait aux Noirs"],
  howToCastle: [
    "To castle, move your king onto the rook, or type O-O or O-O-O.",
    "Pour roquer, amenez le roi sur la tour, ou saisissez O-O ou O-O-O.",
  ],
  terms: ["How games start", "Le début des parties"],
  inBook: ["The book: {n} {n:opening|openings}", "Le répertoire : {n} {n:ouverture|ouvertures}"],
  opening: ["Opening", "Ouverture"],
  numbered: ["Opening {n}", "Ouverture {n}"],
});

export const rules = texts({
  chess960: [
    "In Chess960 the pieces behind the pawns are placed by lot, the same for both sides. To castle, move your king onto the rook: they land on their usual squares. Chess960 has a rating of its own.",
    "En Chess960, les pièces derrière les pions sont placées au hasard, de la même façon pour les deux camps. Pour roquer, amenez le roi sur la tour : ils arrivent sur leurs cases habituelles. Le Chess960 a son propre classement.",
  ],
  position: [
    "A game from a given position or opening is not rated. Black may be first to move, and every rule that counts moves counts from the start of play.",
    "Une partie depuis une position ou une ouverture imposée n’est pas classée. Les Noirs peuvent avoir le trait, et toute règle qui compte les coups les compte depuis le début du jeu.",
  ],
  handicap: [
    "With time odds, the higher-rated player gives up 10% of the time and of the increment for each full 100 points between the two ratings, but keeps at least 20%. So 300 points above the opponent, 5 minutes become 3½. There is no berserk, and games are not rated.",
    "Avec le handicap de temps, le joueur le mieux classé cède 10 % du temps et de l’incrément par tranche complète de 100 points d’écart, mais en garde au moins 20 %. Ainsi, avec 300 points de plus, 5 minutes deviennent 3 ½. Il n’y a pas de berserk, et les parties ne sont pas classées.",
  ],
});

/** Nothing for the usual start. */
export function startName({ variant, opening }: Start & { opening?: string }): string {
  if (variant === "chess960") return "Chess960";
  return variant === "fromPosition" ? (opening ?? t.fromPosition) : "";
}

interface Event {
  variant: string | { key: string };
  position?: { name?: string };
  nbOpenings?: number;
  handicap?: boolean;
}

/** A few words each on what is unusual in how a tournament's games start. */
export function startFacts({ variant, position, nbOpenings = 0, handicap }: Event): string[] {
  return [
    startName({ variant: typeof variant === "string" ? variant : variant.key }),
    position ? (position.name ?? t.fromPosition) : "",
    nbOpenings > 1 ? t.book({ n: nbOpenings }) : "",
    handicap ? t.handicap : "",
  ].filter(Boolean);
}
