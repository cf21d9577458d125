import type { Refusal as Told } from "../net/contract";
import { accounts } from "./refusals/accounts";
import { community } from "./refusals/community";
import type english from "./refusals/english.json";
import { evening } from "./refusals/evening";
import { fairPlay } from "./refusals/fairPlay";
import { games } from "./refusals/games";
import { requests } from "./refusals/requests";
import { settings } from "./refusals/settings";
import { starts } from "./refusals/starts";
import { tournaments } from "./refusals/tournaments";
import { year } from "./refusals/year";
import { fill, french, language, texts, word } from "./texts";

/** A refusal of the server's that is missing here is a type error. */
export const inFrench: Record<keyof typeof english, string> = {
  ...accounts,
  ...community,
  ...fairPlay,
  ...evening,
  ...games,
  ...requests,
  ...settings,
  ...starts,
  ...tournaments,
  ...year,
};

/** Where the server's own sentence is meant for a programmer. */
const plainer: Partial<typeof english> = {
  signIn: "Sign in first",
  "badField.few": "should have at least {least} {least:item|items}",
  "badField.short": "should have at least {least} {least:character|characters}",
  "badField.past": "this is in the past",
  "badRoster.notLinked":
    "is an account that is not on the roster: choose another username or, if the account is this person’s, tick the box under Options",
  engaged: "{name} is playing in another tournament; its owner can enter it",
  teamMissing: "This is a team battle: choose a team of which you are a member",
  ownGame: "You cannot rule on your own game. Ask an admin",
};

/** What the page says itself. */
const own = texts({
  offline: ["The server cannot be reached.", "Le serveur est injoignable."],
  tryAgain: ["The server is busy. Try again.", "Le serveur est occupé. Réessayez."],
  fault: ["The server failed to do this.", "Le serveur n’a pas pu le faire."],
  wrongCode: [
    "This code opens no tournament here.",
    "Ce code n’ouvre aucun tournoi à cette adresse.",
  ],
  wrongTeamPassword: ["Wrong team password.", "Ce n’est pas le mot de passe de l’équipe."],
});

const t = texts({
  ofField: ["{label}: {cause}", "{label} : {cause}"],
  onLine: ["{cause} (line {line})", "{cause} (ligne {line})"],
});

/** The API's name for the field that a refusal is about. */
export function fieldOf(refusal: unknown): string | undefined {
  return (refusal as Partial<Told>).values?.field;
}

/** A refusal, from a route or a frame, in the reader's language. `label` names its field. */
export function explain(refusal: unknown, { label }: { label?: string } = {}): string {
  const told = refusal as Partial<Told> & { message?: string };
  const said = word(own, told.code);
  if (said) return said;
  const key = told.case ? `${told.code}.${told.case}` : told.code;
  const isFrench = language.value === "fr";
  const template = word(isFrench ? inFrench : plainer, key);
  const sent = (told.error ?? told.message ?? "").replace(`${fieldOf(refusal)}: `, "");
  const filled = template && fill(isFrench ? french(template) : template, told.values ?? {});
  const line = told.values?.bookLine;
  const cause = filled && line ? t.onLine({ cause: filled, line }) : filled || sent;
  if (label) return t.ofField({ label, cause });
  // A cause that follows a field starts in lower case, and so may a username.
  const isCause =
    fieldOf(refusal) && !Object.values(told.values ?? {}).some((v) => cause.startsWith(v));
  const sentence = isCause ? cause.replace(/^./, (first) => first.toUpperCase()) : cause;
  return /[.?!]$/.test(sentence) ? sentence : `${sentence}.`;
}
