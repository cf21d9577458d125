import { texts } from "../../i18n/texts";

export const t = texts({
  teams: ["Teams", "Équipes"],
  team: ["Team", "Équipe"],
  standings: ["Team standings", "Classement des équipes"],
  teamCount: ["{n} {n:team|teams}", "{n} {n:équipe|équipes}"],
  counted: [
    "Best {n} of each team {n:counts|count}",
    "{n} {n:score retenu|scores retenus} par équipe",
  ],
  rank: ["Rank", "Rang"],
  points: ["Points", "Points"],
  pointsOf: ["{n} {n:point|points}", "{n} {n:point|points}"],
  tieBreak: ["Tie-break", "Départage"],
  how: [
    "A team scores the sum of its best {n}. The tie-break is the sum of their performances.",
    "Une équipe additionne ses meilleurs scores, {n} au plus. Le départage est la somme des performances de ces joueurs.",
  ],
  nobody: ["No player yet", "Aucun joueur pour l’instant"],
  others: ["and {n} more", "et {n} de plus"],
  showAll: ["Show all {n} teams", "Afficher les {n} équipes"],
  podium: ["The best teams", "Les meilleures équipes"],

  choose: ["Choose your team", "Choisissez votre équipe"],
  yours: ["{name} (you are a member)", "{name} (vous en êtes membre)"],
  play: ["Play for this team", "Jouer pour cette équipe"],
  joinAndPlay: ["Join this team and play", "Rejoindre cette équipe et jouer"],
  fixed: [
    "Once the battle has started, you cannot change team.",
    "Une fois la bataille commencée, on ne change plus d’équipe.",
  ],
  playingFor: ["You play for", "Vous jouez pour"],

  chosen: ["Teams in the battle", "Équipes en lice"],
  chooseTwo: ["Add two teams or more.", "Ajoutez au moins deux équipes."],
  add: ["Add {name}", "Ajouter {name}"],
  drop: ["Take out {name}", "Retirer {name}"],
  leaders: ["Players who score for each team", "Joueurs comptés par équipe"],
  mustLead: [
    "To hold a battle you must lead a team.",
    "Pour organiser une bataille, il faut être responsable d’une équipe.",
  ],
  makeTeam: ["Create a team", "Créer une équipe"],
  makeOne: ["Create one", "En créer une"],
});

export const rules = texts({
  arena: [
    "A team battle is an arena, with the same points, flame and berserk, in which everyone plays for a team. Team-mates never meet; when one team outnumbers the others, its players take turns.",
    "Une bataille d’équipes est une arène, avec les mêmes points, la flamme et le berserk, où chacun joue pour une équipe. Des coéquipiers ne se rencontrent jamais ; quand une équipe est plus nombreuse que les autres, ses joueurs jouent à tour de rôle.",
  ],
  score: [
    "The organiser sets how many players score for each team. A team has the sum of its best scores, up to that number, so one more player can never cost it a point. Between teams level on points, the higher sum of those players’ performances wins.",
    "L’organisateur fixe le nombre de joueurs comptés par équipe. Chaque équipe additionne ses meilleurs scores, jusqu’à ce nombre : un joueur de plus ne lui coûte donc jamais de point. À égalité, la plus forte somme des performances de ces joueurs l’emporte.",
  ],
  choice: [
    "You choose one of your teams as you join. Until the start you may leave and come back with another; after it, your team is fixed.",
    "Vous choisissez l’une de vos équipes en vous inscrivant. Avant le début, vous pouvez vous retirer et revenir avec une autre ; ensuite, votre équipe ne change plus.",
  ],
});
