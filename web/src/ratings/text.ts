import { texts } from "../i18n/texts";

export const t = texts({
  title: ["Ratings", "Cotes"],
  speed: ["Speed", "Cadence"],
  whose: ["List", "Liste"],
  site: ["The whole site", "Tout le site"],
  roster: ["The club", "Le club"],
  bots: ["Bots", "Robots"],
  player: ["Player", "Joueur"],
  rating: ["Rating", "Cote"],
  source: ["From", "Origine"],
  games: ["Games", "Parties"],
  progress: ["Last 12", "12 dernières"],
  print: ["Print", "Imprimer"],
  nobody: [
    "Nobody has a rating here yet. A newcomer’s appears after three rated games.",
    "Personne n’a encore de cote ici. Celle d’un nouveau paraît après trois parties classées.",
  ],
  history: ["Rating history", "Évolution de la cote"],
  graph: ["The rating, from {from} to {to}", "La cote, de {from} à {to}"],
  entries: ["Every change", "Tous les changements"],
  older: ["Older changes", "Changements plus anciens"],
  against: ["against {name}", "contre {name}"],
  by: ["by {name}", "par {name}"],
  adjust: ["Adjust", "Ajuster"],
  newRating: ["New rating", "Nouvelle cote"],
  reason: ["Reason", "Motif"],
  results: ["Tournaments", "Tournois"],
  place: ["{rank} of {of}", "{rank} sur {of}"],
  points: ["{n} {n:point|points}", "{n} {n:point|points}"],
  moreResults: ["Earlier tournaments", "Tournois précédents"],
  trophies: ["Trophies", "Trophées"],
});

export const causes = texts({
  opening: ["Starting rating", "Cote de départ"],
  game: ["Game", "Partie"],
  correction: ["Corrected result", "Résultat corrigé"],
  void: ["Voided result", "Résultat annulé"],
  import: ["Roster import", "Import de la liste"],
  adjustment: ["Adjustment", "Ajustement"],
});
