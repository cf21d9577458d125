import { texts } from "../i18n/texts";

export const t = texts({
  skip: ["Skip to the content", "Aller au contenu"],
  tournaments: ["Tournaments", "Tournois"],
  roster: ["Roster", "Membres"],
  teams: ["Teams", "Équipes"],
  ratings: ["Ratings", "Cotes"],
  trophies: ["Trophies", "Trophées"],
  rules: ["Rules", "Règles"],
  signIn: ["Sign in", "Connexion"],
  account: ["Your account: {name}", "Votre compte : {name}"],
  otherLanguage: ["Français", "English"],
  dark: ["Dark theme", "Thème sombre"],
  sound: ["Sound", "Son"],
  lost: ["Connection lost. Reconnecting…", "Connexion perdue. Reconnexion…"],
  inPlay: [
    "You have a game in play. Back to the board",
    "Votre partie continue. Retour à l’échiquier",
  ],
  notFound: ["There is nothing here", "Il n’y a rien ici"],
  home: ["See the tournaments", "Voir les tournois"],
  broken: ["This page could not be shown", "Cette page n’a pas pu s’afficher"],
  reload: ["Load it again", "La recharger"],
  api: ["API", "API"],
  licences: ["Licences", "Licences"],
  gacrux: ["Swiss pairings by Gacrux", "Appariements suisses par Gacrux"],
  free: ["Flambeau is free software (GPL).", "Flambeau est un logiciel libre (GPL)."],
});
