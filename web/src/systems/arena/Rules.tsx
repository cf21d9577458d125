import { texts } from "../../i18n/texts";

const rules = texts({
  pace: [
    "Come when you like and play as many games as you can. As soon as you are back on the tournament’s page you are paired with someone of about your strength, and not with your last opponent while there is anyone else. You may pause at any time and keep your score.",
    "Arrivez quand vous voulez et jouez autant de parties que possible. Dès votre retour sur la page du tournoi, on vous trouve un adversaire d’un niveau proche, autre que le précédent tant qu’il y a quelqu’un d’autre. Vous pouvez faire une pause à tout moment sans perdre vos points.",
  ],
  points: [
    "A win scores 2, a draw 1 and a loss 0. Two wins running light the flame: every game then counts double, until you fail to win. So win, win, draw makes 2 + 2 + 2.",
    "Une victoire rapporte 2 points, une nulle 1 et une défaite 0. Deux victoires de suite allument la flamme : chaque partie compte alors double, jusqu’à la première que vous ne gagnez pas. Ainsi victoire, victoire, nulle font 2 + 2 + 2.",
  ],
  draws: [
    "A draw within the first 10 moves scores nothing. After a draw, further draws score nothing until you win again, unless they last 30 moves or more. The draw button tells you beforehand.",
    "Une nulle dans les 10 premiers coups ne rapporte rien. Après une nulle, les suivantes ne rapportent rien jusqu’à votre prochaine victoire, sauf si elles durent au moins 30 coups. Le bouton de nulle vous en avertit.",
  ],
  berserk: [
    "Berserk, before both sides have moved, costs you the increment and half your time (only the increment at clocks such as 1+2). Win in 7 moves or more and you earn one extra point, which is never doubled.",
    "Le berserk, choisi avant que les deux camps aient joué, vous coûte l’incrément et la moitié de votre temps (l’incrément seul aux cadences comme 1+2). Gagnez en 7 coups ou plus et vous recevez un point de plus, jamais doublé.",
  ],
  end: [
    "When the countdown reaches zero the standings freeze. Games still in play are finished and rated, but score nothing. Most points wins; ties go to the better performance, then to the earlier entry.",
    "À la fin du compte à rebours, le classement est figé. Les parties en cours se terminent et sont classées, mais ne rapportent aucun point. Le meilleur total l’emporte ; à égalité, la meilleure performance, puis la première inscription.",
  ],
});

export function Rules() {
  return Object.entries(rules).map(([key, text]) => <p key={key}>{text}</p>);
}
