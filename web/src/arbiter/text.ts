import { texts } from "../i18n/texts";

export const t = texts({
  white: ["White", "Blancs"],
  black: ["Black", "Noirs"],
  byLot: ["colours by lot", "couleurs tirées au sort"],
  ruled: ["by the arbiter", "par l’arbitre"],
  drawToBlack: ["Black wins the Armageddon", "les Noirs gagnent l’Armageddon"],
  watch: ["Watch", "Regarder"],
  review: ["Review", "Revoir"],
  enter: ["Result", "Résultat"],
  correct: ["Correct", "Corriger"],
  forGame: ["{action}: {white} against {black}", "{action} : {white} contre {black}"],
  reason: ["Reason, for the record", "Motif, pour le registre"],
  save: ["Record the result", "Enregistrer le résultat"],
  wins: ["{name} wins", "{name} gagne"],
  draw: ["Draw", "Nulle"],
  absent: ["{name} did not appear", "Absence de {name}"],
  bothAbsent: ["Neither appeared", "Absence des deux joueurs"],
});

/** As a score sheet has it. */
export function notation(result: string): string {
  const forfeits: Record<string, string> = { "1-0F": "+ / −", "0-1F": "− / +", "0-0F": "− / −" };
  return forfeits[result] ?? result.replaceAll("1/2", "½").replace("-", "–");
}
