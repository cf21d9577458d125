import { texts } from "../i18n/texts";

export const t = texts({
  startsSoon: ["{title} starts at {time}.", "{title} commence à {time}."],
  started: ["{title} has started.", "{title} a commencé."],
  invitation: ["{by} invites you to {title}.", "{by} vous invite à {title}."],
  botInvitation: [
    "{by} invites your bot {bot} to {title}.",
    "{by} invite votre bot {bot} à {title}.",
  ],
  announcement: ["{title}: {text}", "{title} : {text}"],
  missedChallenge: ["{by} challenged you on {date}.", "{by} vous a lancé un défi le {date}."],
  play: ["Play now", "Jouer"],
  go: ["Go there", "Y aller"],
  see: ["See", "Voir"],
  dismiss: ["Dismiss", "Écarter"],
  announcements: ["Announcements", "Annonces"],
  announce: ["Announce", "Annoncer"],
  words: ["A word to every entrant", "Un mot à tous les inscrits"],
  remove: ["Remove", "Retirer"],
  notifyMe: ["Notify me of the start", "Me prévenir du début"],
});
