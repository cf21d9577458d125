/** The tournament systems. Each is a folder here, loaded when a page first needs it. */

import type { ComponentType } from "preact";
import { language } from "../i18n/texts";
import type { Listing, TournamentPage } from "../net/contract";
import { useLoad } from "../net/hooks";
import type { Head } from "../net/types";
import type { Tournament } from "../tournament/useTournament";
import type { Values } from "../ui/Form";

export interface System {
  /** The main column of its page. The heading, joining, games, chat and sharing are shared. */
  Body: ComponentType<{ tournament: Tournament }>;
  /** Above the columns, across the whole page. */
  Wide?: ComponentType<{ tournament: Tournament }>;
  /** In place of the shared joining, pausing and waiting. */
  Entry?: ComponentType<{ tournament: Tournament }>;
  /** Beside the board on a projector. By default, the standings. */
  Projected?: ComponentType<{ tournament: Tournament }>;
  /** In place of the best three players. */
  Podium?: ComponentType<{ tournament: Tournament }>;
  /** A few words each, shown under its name. */
  facts: (head: Head) => string[];
  /** Its part of the form: inputs from ui/Form, named as the API's fields. */
  Fields: ComponentType<{ started: boolean; initial: Values }>;
  /** The first fills a new form. */
  presets: { label: () => string; values: Values }[];
  /** What `Fields` shows when a tournament is edited. */
  values: (details: TournamentPage) => Values;
  /** The request, if the form's values are not it. */
  request?: (values: Values, isEdit: boolean) => Promise<object>;
  /** Entry is by team, so it cannot be kept for one team. */
  hasTeams?: boolean;
  /** Its form has `overTheBoard`. */
  hasHall?: boolean;
  /** Its form has `ladder`. */
  hasLadder?: boolean;
  /** Its part of the rules page. */
  Rules: ComponentType;
}

type Entry = [english: string, french: string, load: () => Promise<{ default: System }>];

export const systems: Record<string, Entry> = {
  arena: ["Arena", "Arène", () => import("./arena")],
  swiss: ["Swiss", "Système suisse", () => import("./swiss")],
  roundRobin: ["Round robin", "Toutes rondes", () => import("./roundRobin")],
  knockout: ["Knockout", "Coupe", () => import("./knockout")],
  battle: ["Team battle", "Bataille d’équipes", () => import("./battle")],
};

export function systemName(system: string): string {
  return systems[system]?.[language.value === "fr" ? 1 : 0] ?? system;
}

/** To the API, a team battle is an arena. */
export function systemOf(listing: Listing | Head): string {
  return listing.teamBattle ? "battle" : listing.system;
}

/** Undefined while it loads, and for a system with no entry above. */
export function useSystem(name: string | undefined): System | undefined {
  return useLoad(name, async (key) => (await systems[key]?.[2]())?.default).data;
}

export async function requestFor(system: System, values: Values, isEdit = false): Promise<object> {
  return system.request ? system.request(values, isEdit) : values;
}
