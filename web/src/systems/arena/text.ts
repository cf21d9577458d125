import { texts } from "../../i18n/texts";

export const t = texts({
  length: ["{n} min", "{n} min"],
  noBerserk: ["No berserk", "Sans berserk"],
  noStreaks: ["No streaks", "Sans séries"],
  games: ["Games", "Parties"],
  onFire: [
    "On a streak: the next game counts double",
    "En série : la prochaine partie compte double",
  ],
  minutes: ["Length (minutes)", "Durée (minutes)"],
  pairBy: ["Pair players by", "Apparier selon"],
  byRating: ["Nearby rating", "Le classement Elo"],
  byRank: ["Nearby standing", "La place au tournoi"],
  berserkable: ["Allow berserk", "Autoriser le berserk"],
  streakable: ["Double streaks", "Doubler les séries"],
  handicapHint: [
    "10% less time for each 100 rating points above the opponent. Not rated.",
    "10 % de temps en moins par 100 points de plus que l’adversaire. Non classé.",
  ],
  blitz: ["Blitz 3+2", "Blitz 3+2"],
  bullet: ["Bullet 1+0", "Bullet 1+0"],
  rapid: ["Rapid 10+5", "Rapide 10+5"],
  armageddon: ["Armageddon 5/4", "Armageddon 5/4"],
  chart: ["The race", "La course"],
  chartLabel: [
    "The leaders’ scores over time. Now: {scores}",
    "Les scores des meneurs au fil du temps. Actuellement : {scores}",
  ],
});
