import { texts } from "../../../i18n/texts";

export const t = texts({
  championship: ["Club championship", "Championnat du club"],
  inHall: ["Championship over the board", "Championnat sur échiquiers"],
  blitz: ["Blitz evening", "Soirée blitz"],
  nbRounds: ["Rounds", "Rondes"],
  nbRoundsHint: ["Best with twice as many players.", "Prévoyez deux fois plus de joueurs."],
  maxByes: ["Half-point byes each", "Absences à ½ point par joueur"],
  pairing: ["Pairing", "Appariement"],
  accelerated: ["Accelerated pairings", "Appariements accélérés"],
  acceleratedHint: [
    "FIDE’s Baku method: the top half meet each other from round 1.",
    "Méthode de Bakou de la FIDE : la moitié forte s’affronte dès la ronde 1.",
  ],
  forbidden: ["Players who must not meet", "Joueurs qui ne doivent pas se rencontrer"],
  forbiddenHint: [
    "A line of usernames for each family or school. Only organisers see this.",
    "Une ligne de pseudos par famille ou par école. Seuls les organisateurs la voient.",
  ],
  double: [
    "Everyone meets twice, once with each colour",
    "Aller-retour, une fois avec chaque couleur",
  ],
  overTheBoard: ["Over the board", "Sur échiquiers"],
  overTheBoardHint: [
    "The server pairs and starts no clock; you enter the results. They can be rated if you are an admin or a trusted arbiter.",
    "Le serveur apparie sans lancer de pendule ; vous saisissez les résultats. Ils peuvent être classés si vous êtes administrateur ou arbitre de confiance.",
  ],
  pace: ["Next round", "Ronde suivante"],
  manual: ["At my word", "À mon signal"],
  firstRoundWaits: [
    "Round 1 waits for your word too, even after the starting time.",
    "La ronde 1 attend aussi votre signal, même après l’heure du début.",
  ],
  timer: ["After a break", "Après une pause"],
  break: ["Break (minutes)", "Pause (minutes)"],
  membersOnly: ["Members only", "Réservé aux membres"],
  membersOnlyHint: [
    "Only members on the club’s roster can join by themselves.",
    "Seuls les membres de la liste du club peuvent s’inscrire eux-mêmes.",
  ],
  money: ["Fee, prizes and trophy", "Inscription, prix et trophée"],
  entryFee: ["Entry fee", "Frais d’inscription"],
  currency: ["Currency", "Devise"],
  place: ["Prize for place {n}", "Prix de la place {n}"],
  ratingPrize: ["Largest rating gain", "Meilleure progression"],
  share: [
    "Players level on points share the prizes",
    "À égalité de points, les prix sont partagés",
  ],
  shareHint: ["Otherwise the tie-breaks decide.", "Sinon, les départages tranchent."],
  trophy: ["Trophy", "Trophée"],
  trophyHint: [
    "The champion’s name goes on the trophy of this name.",
    "Le nom du champion est gravé sur le trophée de ce nom.",
  ],
  ties: ["Tie-breaks and playoff", "Départages et barrage"],
  tieBreak: ["Tie-break {n}", "Départage {n}"],
  none: ["None", "Aucun"],
  playoff: ["Play off a tie for first", "Jouer un barrage pour la première place"],
  two: ["Two tied", "Deux ex æquo"],
  three: ["Three tied", "Trois ex æquo"],
  four: ["Four or more tied", "Quatre ex æquo ou plus"],
  ladderHint: [
    "Stages in order: 2x20+10 is two games each at 20 min + 10 s, and 5/4+3 is Armageddon.",
    "Les étapes dans l’ordre : 2x20+10 fait deux parties chacun en 20 min + 10 s, et 5/4+3 un Armageddon.",
  ],
});
