import { texts } from "../../i18n/texts";

export const swissRules = texts({
  pairing: [
    "Everyone plays every round, against someone on about the same score whom they have not met, with colours alternating where they can. Pairings follow FIDE’s Dutch system, seeded by pairing rating. A win scores 1, a draw ½.",
    "Chacun joue toutes les rondes, contre un adversaire au score voisin qu’il n’a pas encore rencontré, en alternant les couleurs autant que possible. Les appariements suivent le système hollandais de la FIDE, d’après la cote d’appariement. Une victoire vaut 1, une nulle ½.",
  ],
  byes: [
    "With an odd number, one player has a bye worth 1 point. You may ask ahead to sit out a round, other than the last, for ½, as often as the organiser allows. You may join until half the rounds are paired; rounds you miss score 0. Online, if you do not make your first move you forfeit, and stay out until you come back.",
    "En nombre impair, un joueur est exempt et marque 1 point. Vous pouvez demander d’avance à manquer une ronde, sauf la dernière, pour ½ point, autant de fois que l’organisateur le permet. On peut s’inscrire jusqu’à la moitié des rondes ; une ronde manquée vaut 0. En ligne, qui ne joue pas son premier coup perd par forfait et reste à l’écart jusqu’à son retour.",
  ],
  tieBreaks: [
    "Equal scores are parted by FIDE’s tie-breaks, usually in this order: Buchholz cut 1 (your opponents’ points, without the lowest), Buchholz (all of them), Sonneborn-Berger (the points of those you beat, and half of those you drew with), then the games between you.",
    "Les ex æquo sont séparés par les départages de la FIDE, d’ordinaire dans cet ordre : Buchholz tronqué (les points de vos adversaires, sauf le plus faible), Buchholz (tous), Sonneborn-Berger (les points de ceux que vous avez battus, et la moitié pour les nulles), puis vos rencontres directes.",
  ],
  playoff: [
    "If there is a playoff, a tie for first is settled at the board, in unrated games. Two players play a match of two games, usually at 20+10, then if level another at 10+10, then Armageddon. Four play semifinals (by rating, 1 against 3 and 2 against 4) and a final, each on the same ladder but starting at 15+10. Of five or more, the best four on tie-breaks play. Lots decide the first colours, and the order of equal ratings.",
    "Si un barrage est prévu, l’égalité en tête se règle sur l’échiquier, en parties non classées. À deux : un match de deux parties, d’ordinaire en 20+10, puis en cas d’égalité un autre en 10+10, puis un Armageddon. À quatre : des demi-finales (selon la cote, 1 contre 3 et 2 contre 4) et une finale, chacune suivant la même échelle à partir de 15+10. À cinq ou plus, les quatre meilleurs aux départages jouent. Le sort décide des premières couleurs, et de l’ordre des cotes égales.",
  ],
  three: [
    "Three play a round robin at 15+10. A sole leader is champion. Two leaders go on to a match at 10+10, then Armageddon. If all three are level they play again at 10+10; then two leaders play Armageddon, and if all are level once more the two lowest rated play Armageddon for the right to meet the highest in another.",
    "À trois, on joue une triangulaire en 15+10. Un joueur seul en tête est champion. Deux joueurs en tête disputent un match en 10+10, puis un Armageddon. Si les trois sont à égalité, ils rejouent en 10+10 ; deux joueurs en tête jouent alors un Armageddon, et si l’égalité est encore totale, les deux moins bien cotés jouent un Armageddon dont le vainqueur affronte le mieux coté dans un second.",
  ],
  prizes: [
    "The playoff decides the title, never the money: players level on points usually share the prizes of their places. An unrated player cannot win the prize for rating gain.",
    "Le barrage décide du titre, jamais des prix : d’ordinaire, les joueurs à égalité de points se partagent ceux de leurs places. Un joueur sans cote ne peut pas gagner le prix de progression.",
  ],
});

export const roundRobinRules = texts({
  pairing: [
    "Everyone meets everyone, once or in pairs of games, from the same start with colours swapped. The order follows Berger’s tables, with numbers drawn by lot. A win scores 1, a draw ½. With an odd number, one player rests in each round and scores nothing.",
    "Chacun rencontre tous les autres, une fois ou par paires de parties, depuis la même position et couleurs inversées. L’ordre suit les tables de Berger, avec des numéros tirés au sort. Une victoire vaut 1, une nulle ½. En nombre impair, un joueur se repose à chaque ronde et ne marque rien.",
  ],
  field: [
    "Nobody can enter after round 1 is paired, and a player who withdraws forfeits each game missed. If they have played fewer than half, their games usually count for nobody.",
    "Personne ne peut s’inscrire une fois la ronde 1 appariée, et un joueur qui se retire perd par forfait chaque partie manquée. S’il en a joué moins de la moitié, ses parties ne comptent en général pour personne.",
  ],
  tieBreaks: [
    "Equal scores are usually parted by the games between the players, then the number of wins, Sonneborn-Berger, and Koya (points against those who scored at least half). A playoff for first place, and the prizes, work as in a Swiss.",
    "Les ex æquo sont d’ordinaire séparés par leurs rencontres directes, puis le nombre de victoires, le Sonneborn-Berger et le Koya (les points contre ceux qui ont fait au moins la moitié). Le barrage pour la première place et les prix fonctionnent comme en système suisse.",
  ],
});

export function Paragraphs({ of }: { of: Record<string, string> }) {
  return Object.entries(of).map(([key, text]) => <p key={key}>{text}</p>);
}
