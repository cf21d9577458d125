import { texts } from "../../i18n/texts";

const rules = texts({
  losers: [
    "Lose a match and you are out. A drawn game is replayed with colours swapped until someone wins, unless the cup has a ladder: then a level match goes on to its next stage, and Black wins a drawn Armageddon.",
    "Qui perd son match est éliminé. Une partie nulle se rejoue couleurs inversées jusqu’à une victoire, sauf si la coupe a une échelle : un match à égalité passe alors à l’étape suivante, et les Noirs gagnent un Armageddon nul.",
  ],
  draw: [
    "Prequalified players enter in a later round, in different branches. When the field does not fill the bracket, the strongest get a bye. Nobody can enter after the draw.",
    "Les préqualifiés entrent à une ronde ultérieure, dans des branches différentes. Quand les inscrits ne remplissent pas le tableau, les plus forts sont dispensés de la première ronde. Plus personne ne s’inscrit après le tirage.",
  ],
  start: [
    "Your match starts as soon as you and your opponent are both free. Miss your first move and you lose it; if neither player appears, the higher seed goes on.",
    "Votre match commence dès que votre adversaire et vous êtes libres. Manquez votre premier coup et vous le perdez ; si aucun des deux ne se présente, la meilleure tête de série passe.",
  ],
  colors: [
    "You get about as many Whites as Blacks, and not one colour three times running. When both players are due the same colour, the greater imbalance decides, then a lot.",
    "Vous avez à peu près autant de fois les Blancs que les Noirs, sans trois fois de suite la même couleur. Si les deux joueurs attendent la même, le plus grand déséquilibre décide, puis le sort.",
  ],
});

export function Rules() {
  return Object.entries(rules).map(([key, text]) => <p key={key}>{text}</p>);
}
