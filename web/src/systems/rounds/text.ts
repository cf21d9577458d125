import { texts } from "../../i18n/texts";

export const t = texts({
  nbRounds: ["{n} {n:round|rounds}", "{n} {n:ronde|rondes}"],
  double: ["Home and away", "Aller-retour"],
  gamesEach: ["{n} games a pairing", "{n} parties par rencontre"],
  overTheBoard: ["Over the board", "Sur échiquiers"],
  membersOnly: ["Members only", "Réservé aux membres"],
  fee: ["Entry {amount}", "Inscription {amount}"],
  views: ["Pages of the tournament", "Pages du tournoi"],
  print: ["Print", "Imprimer"],
  round: ["Round {n}", "Ronde {n}"],
  roundShort: ["R{n}", "R{n}"],
  rounds: ["Rounds", "Rondes"],
  board: ["Board", "Table"],
  game: ["Game", "Partie"],
  white: ["White", "Blancs"],
  black: ["Black", "Noirs"],
  whiteLetter: ["w", "b"],
  blackLetter: ["b", "n"],
  result: ["Result", "Résultat"],
  clock: ["Time control", "Cadence"],
  playing: ["In play", "En cours"],
  more: ["Arbiter", "Arbitrage"],
  keys: [
    "Press a result, or type 1 (White wins), 5 (draw) or 0 (Black wins): the next board follows.",
    "Appuyez sur un résultat, ou tapez 1 (gain blanc), 5 (nulle) ou 0 (gain noir) : la table suivante prend le relais.",
  ],
  noPairings: ["No round is paired yet.", "Aucune ronde n’est encore appariée."],
  byHand: ["Paired by hand.", "Ronde appariée à la main."],
  noGame: ["Not playing", "Ne jouent pas"],
  rank: ["Rank", "Rang"],
  player: ["Player", "Joueur"],
  rating: ["Rating", "Cote"],
  points: ["Points", "Points"],
  pts: ["Pts", "Pts"],
  nobody: ["Nobody has entered yet.", "Personne n’est encore inscrit."],
  withdrawn: ["withdrawn", "retrait"],
  removed: ["removed", "exclusion"],
  tieBreaksAfter: ["Tie-breaks after round {n}:", "Départages après la ronde {n} :"],
  firstByPlayoff: ["First place was played off.", "La première place s’est jouée en barrage."],
  lotKey: [
    "Players whom no tie-break separates share a rank. Where one must be chosen, it is lot 1.",
    "Les joueurs qu’aucun départage ne sépare partagent leur rang. S’il faut en choisir un, c’est le premier du tirage.",
  ],
  fourByLot: [
    "A lot chose these four among players whom no tie-break separates.",
    "Un tirage au sort a choisi ces quatre joueurs parmi ceux qu’aucun départage ne sépare.",
  ],
  crossKey: [
    "A cell gives the points, then the colour (w or b) and the opponent’s rank. + and − are forfeits.",
    "Une case donne les points, puis la couleur (b ou n) et le rang de l’adversaire. + et − sont des forfaits.",
  ],
  gridKey: [
    "A cell gives the points of the row’s player against the column’s. + and − are forfeits.",
    "Une case donne les points du joueur de la ligne contre celui de la colonne. + et − sont des forfaits.",
  ],
  forfeit: ["by forfeit", "par forfait"],
  whiteAgainst: ["White against {name}", "Blancs contre {name}"],
  blackAgainst: ["Black against {name}", "Noirs contre {name}"],
  tied: ["Level in first place", "À égalité en tête"],
  ladder: ["For as long as it stays level", "Tant que l’égalité persiste"],
  byLot: ["order drawn by lot", "ordre tiré au sort"],
  gamesAt: ["Match of {n} {n:game|games} at {clock}", "Match de {n} {n:partie|parties} en {clock}"],
  triangleAt: ["Round robin at {clock}", "Triangulaire en {clock}"],
  armageddon: [
    "In Armageddon White has the longer time, a draw wins for Black, and the increment starts at move 61.",
    "En Armageddon, les Blancs ont le plus de temps, la nulle fait gagner les Noirs et l’incrément commence au 61e coup.",
  ],
  winsPart: ["{name} wins", "{name} l’emporte"],
  prize: ["Prize", "Prix"],
  amount: ["Amount", "Montant"],
  total: ["Total", "Total"],
  place: ["Place {n}", "Place {n}"],
  sharedPlaces: ["Places {from} to {to}, shared", "Places {from} à {to}, partagées"],
  ratingPrize: ["Largest rating gain", "Meilleure progression"],
  onOffer: ["On offer", "En jeu"],
  provisional: [
    "On the standings as they are now: nothing is final yet.",
    "Selon le classement actuel : rien n’est encore définitif.",
  ],
  shared: [
    "Players level on points share the prizes of their places.",
    "Les joueurs à égalité de points se partagent les prix de leurs places.",
  ],
  unshared: [
    "Tie-breaks decide between players level on points.",
    "Les départages tranchent entre les joueurs à égalité de points.",
  ],
  playoffIsFree: ["A playoff does not change the money.", "Un barrage ne change rien aux prix."],
});

export const views = texts({
  desk: ["Entry desk", "Inscriptions"],
  pairings: ["Pairings", "Appariements"],
  standings: ["Standings", "Classement"],
  crosstable: ["Crosstable", "Grille"],
  strength: ["Elo", "Elo"],
  playoff: ["Playoff", "Barrage"],
  prizes: ["Prizes", "Prix"],
});

export const parts = texts({
  roundRobin: ["Round robin", "Triangulaire"],
  semifinal: ["Semifinal", "Demi-finale"],
  final: ["Final", "Finale"],
});

export const byes = texts({
  pairing: ["Bye", "Exempt"],
  requested: ["Half-point bye", "Absence à ½ point"],
  absent: ["Absent", "Absence"],
  unpaid: ["Fee not paid", "Inscription non payée"],
  rest: ["Free round", "Ronde de repos"],
  notEntered: ["Not yet entered", "Pas encore inscrit"],
});

export const tieBreaks = texts({
  "BH/C1": ["Buchholz cut 1", "Buchholz tronqué"],
  BH: ["Buchholz", "Buchholz"],
  SB: ["Sonneborn-Berger", "Sonneborn-Berger"],
  DE: ["Direct encounter", "Confrontation directe"],
  WIN: ["Number of wins", "Nombre de victoires"],
  KS: ["Koya", "Koya"],
});
