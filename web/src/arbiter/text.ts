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
  arbiter: ["Arbiter", "Arbitrage"],
  adjudicate: ["End the game with this result", "Arrêter la partie sur ce résultat"],
  correctResult: ["Correct the result", "Corriger le résultat"],
  recorded: ["It is on record.", "C’est inscrit au registre."],
  addTime: ["Add time", "Ajouter du temps"],
  toWhom: ["To", "Pour"],
  seconds: ["Seconds", "Secondes"],
  player: ["Player", "Joueur"],
  removal: ["Remove from the tournament", "Exclure du tournoi"],
  removalHint: [
    "A removed player leaves the standings and cannot come back. A game in play goes to the opponent.",
    "Un joueur exclu quitte le classement et ne peut pas revenir. Sa partie en cours va à l’adversaire.",
  ],
  remove: ["Remove for good", "Exclure définitivement"],
  rulings: ["The arbiter’s record", "Registre de l’arbitre"],
  adjudged: ["{white} – {black}: {result}", "{white} – {black} : {result}"],
  corrected: [
    "{white} – {black}: {result} instead of {was}",
    "{white} – {black} : {result} au lieu de {was}",
  ],
  timeToWhite: [
    "{n} s added to White’s clock",
    "{n} s {n:ajoutée|ajoutées} à la pendule des Blancs",
  ],
  timeToBlack: [
    "{n} s added to Black’s clock",
    "{n} s {n:ajoutée|ajoutées} à la pendule des Noirs",
  ],
  removed: ["{name} removed from the tournament", "Exclusion de {name}"],
  rerated: [
    "{name}: pairing rating {rating} (was {was})",
    "{name} : cote d’appariement {rating} (avant : {was})",
  ],
  disqualified: ["{name} disqualified", "Disqualification de {name}"],
  reinstated: ["{name} reinstated", "Réintégration de {name}"],
  disqualify: ["Disqualify for cheating", "Disqualifier pour tricherie"],
  reinstate: ["Undo", "Annuler"],
  none: ["none", "aucune"],
  pairedByHand: ["Round {n} paired by hand", "Ronde {n} appariée à la main"],
  noNextGame: [
    "You are withdrawn, so no other game will open. See the tournament’s page.",
    "Votre retrait est enregistré : aucune autre partie ne s’ouvrira. Voyez la page du tournoi.",
  ],
  unrates: [
    "If you give a result or add time, the game is not rated: only an admin or a trusted arbiter moves ratings.",
    "Si vous donnez un résultat ou ajoutez du temps, la partie n’est pas classée : seul un administrateur ou un arbitre de confiance agit sur les classements.",
  ],
  standingsOnly: [
    "Your correction changes this tournament’s standings, and nobody’s rating.",
    "Votre correction change le classement de ce tournoi, et la cote de personne.",
  ],
  counts: ["The tournament counts", "Le tournoi compte"],
  cleared: [
    "{white} – {black}: result cleared (was {was})",
    "{white} – {black} : résultat effacé (avant : {was})",
  ],
  unpaired: ["Round {n} unpaired", "Appariement de la ronde {n} annulé"],
  swapped: ["Round {n}: {names}", "Ronde {n} : {names}"],
  countsNot: ["The tournament does not count", "Le tournoi ne compte pas"],
  rounds: ["{n} {n:round|rounds} instead of {was}", "{n} {n:ronde|rondes} au lieu de {was}"],
  nextGame: [
    "If you have another game, it opens by itself on any page of this site.",
    "S’il vous reste une partie, elle s’ouvrira d’elle-même sur toute page du site.",
  ],
});

/** As a score sheet has it. */
export function notation(result: string): string {
  const forfeits: Record<string, string> = { "1-0F": "+ / −", "0-1F": "− / +", "0-0F": "− / −" };
  return forfeits[result] ?? result.replaceAll("1/2", "½").replace("-", "–");
}
