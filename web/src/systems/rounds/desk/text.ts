import { texts, word } from "../../../i18n/texts";
import { sources } from "../../../roster/text";

export const t = texts({
  limit: ["{n} entered, of at most {most}", "{n} {n:inscrit|inscrits}, sur {most} au plus"],
  late: [
    "A late entrant plays from the next round, with no points for those missed.",
    "Un retardataire joue dès la ronde suivante, sans point pour les rondes manquées.",
  ],
  collected: [
    "{paid} of {n} have paid: {amount}. The unpaid are not paired.",
    "Paiements : {paid} sur {n}, soit {amount}. Qui n’a pas payé n’est pas apparié.",
  ],
  tickAll: ["Everyone has paid", "Tout le monde a payé"],
  paid: ["Paid", "Payé"],
  paidBy: ["Paid: {name}", "Payé : {name}"],
  pairingRating: ["Pairing rating", "Cote d’appariement"],
  manage: ["Change the entry of {name}", "Modifier l’inscription de {name}"],
  byesIn: ["½ in round {rounds}", "½ à la ronde {rounds}"],
  halfByes: ["Sit out for half a point", "S’absenter pour un demi-point"],
  ownByes: [
    "Up to {n} {n:round|rounds}, never the last. Ask before the round is paired.",
    "Jusqu’à {n} {n:ronde|rondes}, jamais la dernière. À demander avant l’appariement.",
  ],
  override: ["Override the pairing rating", "Remplacer la cote d’appariement"],
  overrideHint: ["For this tournament. 0 is unrated.", "Pour ce tournoi. 0 signifie sans cote."],
  setRating: ["Set the rating", "Fixer la cote"],
  withdraw: ["Withdraw", "Retirer"],
  reallyStrike: [
    "{name} is taken off the list, as if never entered.",
    "{name} quitte la liste, sans trace de son inscription.",
  ],
  reallyWithdraw: [
    "{name} keeps any points, plays no more rounds, and may be entered again. Online, a game not yet begun is forfeited.",
    "{name} garde ses points, ne joue plus de ronde et peut revenir. En ligne, une partie pas encore commencée est perdue par forfait.",
  ],
  comeBack: ["Enter again", "Réinscrire"],
  byHand: ["Pair by hand", "Apparier à la main"],
  byHandHint: [
    "Players may meet again. Whoever has no board and no bye scores nothing this round.",
    "Des joueurs peuvent se rencontrer de nouveau. Sans table ni exemption, on ne marque rien à cette ronde.",
  ],
  whiteAt: ["Board {n}, White", "Table {n}, Blancs"],
  blackAt: ["Board {n}, Black", "Table {n}, Noirs"],
  nobody: ["Nobody", "Personne"],
  byeFor: ["One-point bye for {name}", "Exemption à un point pour {name}"],
  halfBoard: ["A board has only one player.", "Une table n’a qu’un seul joueur."],
  pairRound: ["Start round {n} with these boards", "Lancer la ronde {n} avec ces tables"],
});

const own = texts({
  override: ["Set by the organiser", "Fixée par l’organisateur"],
  file: ["Imported file", "Fichier importé"],
  server: ["This site", "Ce site"],
});

/** Where a pairing rating came from. */
export function source(name: string): string | undefined {
  return word(own, name) ?? word(sources, name);
}
