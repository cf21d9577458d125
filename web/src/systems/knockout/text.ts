import { texts } from "../../i18n/texts";

export const t = texts({
  bracket: ["Bracket", "Tableau"],
  preview: ["Preview of the bracket", "Aperçu du tableau"],
  noBracket: [
    "The bracket appears once two players have entered.",
    "Le tableau apparaît dès que deux joueurs sont inscrits.",
  ],
  calledOff: [
    "This cup was called off before its draw.",
    "Cette coupe a été annulée avant le tirage.",
  ],
  abandoned: ["This cup was ended before its final.", "Cette coupe a été arrêtée avant sa finale."],
  summary: [
    "{players} {players:player|players} · {rounds} {rounds:round|rounds} · {byes} {byes:bye|byes}",
    "{players} {players:joueur|joueurs} · {rounds} {rounds:ronde|rondes} · {byes} {byes:dispensé|dispensés}",
  ],
  drawnAt: ["drawn by lot on {when}", "tiré au sort le {when}"],
  lotToCome: [
    "The places are drawn by lot at the start.",
    "Les places sont tirées au sort au départ.",
  ],
  notEntered: ["Named, but not entered: {names}", "Désignés, mais non inscrits : {names}"],
  prequalifiedIn: ["Prequalified for round {n}:", "Préqualifiés pour la ronde {n} :"],
  withByes: ["Byes:", "Dispensés :"],
  showFrom: ["Show from", "Afficher depuis"],
  findMe: ["My match", "Mon match"],
  print: ["Print", "Imprimer"],
  keys: [
    "The arrow keys move between matches, and Enter opens one.",
    "Les flèches passent d’un match à l’autre, et Entrée en ouvre un.",
  ],
  round: ["Round {n}", "Ronde {n}"],
  quarterFinals: ["Quarter-finals", "Quarts de finale"],
  semiFinals: ["Semi-finals", "Demi-finales"],
  final: ["Final", "Finale"],
  thirdPlace: ["Third place", "Troisième place"],
  winner: ["Winner", "Vainqueur"],
  finalist: ["Finalist", "Finaliste"],
  semiFinalists: ["{n:Semi-finalist|Semi-finalists}", "{n:Demi-finaliste|Demi-finalistes}"],
  wonForThird: ["Won the match for third place", "A gagné la petite finale"],
  lostForThird: ["Lost the match for third place", "A perdu la petite finale"],
  wasRemoved: ["{name} was removed", "exclusion de {name}"],
  winnerOf: ["Winner of {id}", "Vainqueur du {id}"],
  loserOf: ["Loser of {id}", "Perdant du {id}"],
  toBeDrawn: ["To be drawn", "À tirer au sort"],
  match: ["Match {id}", "Match {id}"],
  against: ["{one} against {other}", "{one} contre {other}"],
  wins: ["{name} wins", "{name} gagne"],
  live: ["in play", "en cours"],
  noGames: ["No game has been scheduled yet.", "Aucune partie n’est encore prévue."],
  toPlay: ["Games to play", "Parties à jouer"],
  superseded: ["Set aside by a correction", "Écartées par une correction"],
  seed: ["Seed", "Tête de série"],
  reached: ["Round", "Ronde"],
  stillIn: ["still in", "en lice"],

  closed: [
    "The draw is made, and entries are closed.",
    "Le tirage est fait, les inscriptions sont closes.",
  ],
  awaitingDraw: [
    "Entries are still open. The draw is made shortly after the last of at least two players enters.",
    "Les inscriptions restent ouvertes. Le tirage suit de peu la dernière, dès qu’il y a deux joueurs.",
  ],
  drawNow: ["Draw now", "Tirer maintenant"],
  yourNext: [
    "{round}: keep this page open, and your game starts by itself.",
    "{round} : gardez cette page ouverte, votre partie commencera d’elle-même.",
  ],
  yourBoard: [
    "{round}: your board is listed below.",
    "{round} : votre échiquier figure ci-dessous.",
  ],
  youAreOut: ["Your cup ended here: {round}.", "Votre coupe s’arrête ici : {round}."],
  youWithdrew: [
    "You have withdrawn, and forfeit your next match unless you come back first.",
    "Vous vous êtes retiré : votre prochain match sera perdu par forfait, sauf retour d’ici là.",
  ],
  toGame: ["To your game", "À votre partie"],
  withdraw: ["Withdraw", "Se retirer"],
  reallyWithdraw: [
    "You will forfeit your next match.",
    "Vous perdrez votre prochain match par forfait.",
  ],
  comeBack: ["Come back", "Revenir"],

  enterPlayers: ["Enter players", "Inscrire des joueurs"],
  entered: ["{n} entered", "{n} {n:inscrit|inscrits}"],
  fill: ["Fill from a tournament", "Remplir depuis un tournoi"],
  fillHint: [
    "Its best players are entered, and seeded in the order in which they finished.",
    "Ses meilleurs joueurs sont inscrits, têtes de série dans l’ordre de leur classement.",
  ],
  source: ["Finished tournament", "Tournoi terminé"],
  season: ["Season: {name}", "Saison : {name}"],
  noSource: ["No tournament has finished yet.", "Aucun tournoi n’est encore terminé."],
  howMany: ["How many players", "Nombre de joueurs"],
  enterThem: ["Enter them", "Les inscrire"],

  draw: ["Draw", "Tirage"],
  ladder: ["Match ladder", "Échelle des matchs"],
  replay: ["None: a draw is replayed", "Aucune : une nulle se rejoue"],
  ladderHint: [
    "Takes the place of the clock. 2x10+5,2x3+2,5/4+3 is two games at 10+5; if level, two at 3+2; then Armageddon, 5 minutes against 4.",
    "Tient lieu de cadence. 2x10+5,2x3+2,5/4+3 : deux parties en 10+5 ; à égalité, deux en 3+2 ; puis un Armageddon, 5 minutes contre 4.",
  ],
  matches: ["Matches: {ladder}", "Matchs : {ladder}"],
  withThirdPlace: ["Match for third place", "Match pour la troisième place"],
  overTheBoard: ["Over the board", "Sur échiquier"],
  overTheBoardHint: [
    "No clock starts: you enter the results.",
    "Aucune pendule ne démarre : vous saisissez les résultats.",
  ],
  exemptions: ["Prequalified players and byes", "Préqualifiés et dispensés"],
  prequalifiedField: ["Prequalified players", "Joueurs préqualifiés"],
  prequalifiedHint: [
    "A username a line. Each skips one round; anita:2 skips two. They must still enter.",
    "Un pseudo par ligne. Chacun saute une ronde ; anita:2 en saute deux. Ils doivent tout de même s’inscrire.",
  ],
  byesField: ["Players who get the byes first", "Joueurs dispensés en priorité"],
  byesHint: ["Any other byes go to the strongest.", "Les autres dispenses vont aux plus forts."],
  blitz: ["Blitz cup", "Coupe blitz"],
  rapid: ["Rapid matches", "Matchs rapides"],
  armageddon: ["Armageddon cup", "Coupe Armageddon"],
  hall: ["Club cup", "Coupe du club"],
});

export const draws = texts({
  lot: ["By lot", "Au sort"],
  seed: ["By seed", "Par têtes de série"],
  everyRound: ["Fresh lot each round", "Au sort à chaque ronde"],
});

export const entries = texts({
  prequalified: ["Prequalified", "Préqualifié"],
  bye: ["Bye", "Dispensé"],
});

export const entryMarks = texts({ prequalified: ["PQ", "PQ"], bye: ["bye", "disp."] });

export const adjustments = texts({
  extraRound: [
    "There would be more byes than players to take them, so the prequalified skip one more round.",
    "Il y aurait plus de dispenses que de joueurs : les préqualifiés sautent donc une ronde de plus.",
  ],
  topSeeds: [
    "No bracket fits these exemptions, so the prequalified are the top seeds of a plain bracket.",
    "Aucun tableau ne permet ces dispenses : les préqualifiés sont les têtes de série d’un tableau simple.",
  ],
  roundDropped: [
    "A first round with no game was dropped.",
    "Une première ronde sans partie a été supprimée.",
  ],
});

export function roundName(round: number, rounds: number): string {
  return [t.final, t.semiFinals, t.quarterFinals][rounds - round] ?? t.round({ n: round });
}
