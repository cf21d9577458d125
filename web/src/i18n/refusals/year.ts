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
};
