/**
 * What the server says only as an English sentence, with no code of its own. `{}` stands for a
 * part that varies. A test checks that the server still has each sentence.
 */
import { french, language } from "./texts";

export type Sentences = readonly (readonly [sent: string, french: string, english?: string])[];

/** Undefined for a sentence that is not in the table. */
export function reword(sentence: string, table: Sentences): string | undefined {
  for (const [sent, inFrench, inEnglish = sent] of table) {
    const pattern = sent.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replaceAll("{}", "(.*)");
    const parts = new RegExp(`^${pattern}$`).exec(sentence)?.slice(1);
    if (!parts) continue;
    const text = language.value === "fr" ? french(inFrench) : inEnglish;
    return text.replaceAll("{}", () => parts.shift() ?? "");
  }
  return undefined;
}

/** Those that our forms can meet, without the field's name that comes before them. */
export const refusals: Sentences = [
  ["this leaves the players no time at all", "les joueurs n’auraient aucun temps"],
  ["this leaves Black no time at all", "les Noirs n’auraient aucun temps"],
  [
    "this is in the past (it counts milliseconds since 1970)",
    "ce moment est passé",
    "this is in the past",
  ],
  ["this is more than a year away", "c’est dans plus d’un an"],
  ["this is above the maximum rating", "il dépasse le maximum"],
  ["the arena has already run for longer than that", "l’arène a déjà duré plus longtemps"],
  [
    "{} is not a stage such as 2x20+10, or 5/4+3 for Armageddon",
    "{} n’est pas une étape comme 2x20+10, ou 5/4+3 pour un Armageddon",
  ],
  ["{} leaves a player no time at all", "{} ne laisse aucun temps à un joueur"],
  ["Armageddon is a single game", "un Armageddon se joue en une seule partie"],
  [
    "give round robins of two games each, then a last stage",
    "indiquez des toutes rondes de deux parties chacun, puis une dernière étape",
  ],
  [
    "{} is not a name, or name:rounds with 1 to {} rounds",
    "{} n’est ni un pseudo, ni pseudo:rondes avec 1 à {} rondes",
  ],
  [
    "{} is named twice, as prequalified or for a bye",
    "{} figure deux fois parmi les préqualifiés et les dispensés",
  ],
  [
    "no place may win more than the one above it",
    "aucune place ne peut gagner plus que la précédente",
  ],
  [
    "no rating moves in unrated or over-the-board games",
    "aucun classement ne progresse en parties amicales ou sur échiquiers",
  ],
  ["{} are already paired", "{} sont déjà appariées"],
  ["round {} is not still to be paired", "la ronde {} n’est plus à apparier"],
  ["name at least one pair", "remplissez au moins une table"],
  ["{} is named twice", "{} figure deux fois"],
  ["{} has withdrawn", "{} a quitté le tournoi"],
  ["say why, for the record", "indiquez le motif, pour le registre"],
  ["is required to override a rating", "il en faut un pour imposer une cote"],
  [
    "only {} players of that tournament can enter this cup",
    "seuls {} joueurs de ce tournoi peuvent entrer dans cette coupe",
  ],
  ["needs at least two letters or digits, on a line", "il faut au moins deux lettres ou chiffres"],
  ["There is no user named {}", "Personne n’a le pseudo {}"],
  ["This format takes at most {} players", "Cette formule admet au plus {} joueurs"],
  [
    "{} is playing in another tournament; its owner can enter it",
    "{} joue dans un autre tournoi ; son propriétaire peut l’inscrire",
  ],
  [
    "At most {} house bots play at once, and {} are in events",
    "Au plus {} robots maison jouent à la fois, et {} sont déjà inscrits",
  ],
];
