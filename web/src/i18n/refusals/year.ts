/** Ratings, series, the arbiter's evening and imports. */
export const year = {
  "notMember.ratingList": "Seuls les membres du club peuvent voir sa liste",
  noSuchSeries: "Cette série n’existe pas",
  noSuchDate: "Cette date n’est pas à venir dans la série",
  tooManySeries: "Vous avez {limit} séries ; terminez-en une d’abord",
  "notOrganiser.series": "Seul l’organisateur de la série peut le faire",
  "alreadyStarted.date": "Ce tournoi a commencé",
  "badField.seriesName": "une série doit en avoir un",
  "badField.repeat": "« {part} » ne convient pas à une règle comme FREQ=WEEKLY;BYDAY=TH",
  "badField.barrenRule": "cette règle ne donne aucune date, ou trop peu",
  "badField.localTime": "écrivez par exemple 2027-03-04T19:00",
  "badField.firstStart": "cette date est à plus de deux ans",
  "badField.nextYear": "choisissez un moment dans l’année qui vient",
  "wrongSystem.hall": "Cela n’existe que dans un tournoi sur échiquiers",
  tooLateToClear: "Le jeu a continué depuis : corrigez plutôt le résultat",
  hasResult: "{white} contre {black} a déjà un résultat",
  "noSuchRound.none": "Aucune ronde n’a été appariée",
  badSwap: "Nommez deux joueurs, dont un au moins a une partie",
  "badSwap.roundRobin": "Dans un toutes rondes, on ne peut échanger que les couleurs",
  "badSwap.absent": "{name} a quitté le tournoi, ou n’a pas payé",
  "badField.noGameForMoves": "seule une partie qui a un résultat a des coups",
  "badField.pgn": "il est illisible : {why}",
  "badField.oneGame": "donnez les coups d’une seule partie",
  "badField.otherResult": "il se termine par {theirs}, et la table par {ours}",
  "badField.pgnMove": "{move} ne peut pas être joué",
  "badField.bandPrize": "« {prize} » n’est pas un prix comme rating:0-1599=10 ou age:60-=5",
  "badField.forbiddenLine": "« {line} » n’est pas une liste d’au moins deux pseudos",
  "adminOnly.import": "Seul un administrateur ou un arbitre de confiance peut importer un tournoi",
  "badTrf.noPlayers":
    "Ce n’est pas un fichier TRF : il faut deux joueurs, sur des lignes qui commencent par 001",
  "badTrf.openRound":
    "Ligne {line} : la ronde {round} n’a pas de résultat, alors qu’une suivante est appariée",
  "badTrf.opponent": "Ligne {line} : à la ronde {round}, le joueur {other} n’a pas cet adversaire",
  "badTrf.game":
    "Ligne {line} : la ronde {round} porte « {own} », ce qui contredit « {other} » à la ligne {otherLine}",
  "badTrf.points":
    "Ligne {line} : les résultats font {sum}, et non {points}. Une victoire doit valoir 1",
  "badTrf.teams": "Ligne {line} : on ne peut pas importer une épreuve par équipes",
  "badTrf.columns":
    "La ligne {line} ne suit pas les colonnes du TRF. Exportez de nouveau le fichier, sans le remettre en forme",
  "badTrf.number": "Ligne {line} : le numéro {number} est nul, ou sert deux fois",
  "badTrf.tooLong": "Ligne {line} : un fichier a au plus {players} joueurs et {rounds} rondes",
  "badTrf.date":
    "Ligne {line} : « {value} » n’est pas une date claire après 1970. Écrivez-la comme 2026/03/04",
  "badTrf.unreadable": "Ligne {line} : « {value} » est illisible, à la colonne {column}",
  "badTrf.namesakes":
    "Ligne {line} : {name} pourrait être {usernames}. Dites qui c’est, ou que c’est un nouveau",
  "badTrf.notBerger":
    "Ce toutes rondes ne suit pas les tables de Berger : on ne peut pas le poursuivre",
};
