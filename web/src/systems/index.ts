/** The tournament systems. Each is a folder here, loaded when a page first needs it. */
import type { ComponentType } from "preact";
import { texts } from "../i18n/texts";
import { useLoad } from "../net/hooks";
import type { Details, Head, Listing } from "../net/types";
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
  values: (details: Details) => Values;
  /** Creates a tournament, or edits the one with this `id`, if the form's values are not the request. */
  store?: (request: Values, id?: string) => Promise<Details>;
  /** Entry is by team, so it cannot be kept for one team. */
  hasTeams?: boolean;
  /** Its form has `overTheBoard`. */
  hasHall?: boolean;
  /** Its form has `ladder`. */
  hasLadder?: boolean;
  /** Its part of the rules page. */
  Rules: ComponentType;
}

export const systemNames = texts({
  arena: ["Arena", "Arène"],
  swiss: ["Swiss", "Système suisse"],
  roundRobin: ["Round robin", "Toutes rondes"],
  knockout: ["Knockout", "Coupe"],
  battle: ["Team battle", "Bataille d’équipes"],
});

export const systems: Record<string, () => Promise<{ default: System }>> = {
  arena: () => import("./arena"),
  swiss: () => import("./swiss"),
  roundRobin: () => import("./roundRobin"),
  knockout: () => import("./knockout"),
  battle: () => import("./battle"),
};

/** To the API, a team battle is an arena. */
export function systemOf(listing: Listing): string {
  return listing.teamBattle ? "battle" : listing.system;
}

/** Undefined while it loads, and for a system with no entry above. */
export function useSystem(name: string | undefined): System | undefined {
  return useLoad(name, async (key) => (await systems[key]?.())?.default).data;
}
