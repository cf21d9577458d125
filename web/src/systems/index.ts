/** The tournament systems. Each is a folder here, loaded when a page first needs it. */
import type { ComponentType } from "preact";
import { texts } from "../i18n/texts";
import { useLoad } from "../net/hooks";
import type { Details, Head } from "../net/types";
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
  /** A few words each, shown under its name. */
  facts: (head: Head) => string[];
  /** Its part of the form: inputs from ui/Form, named as the API's fields. */
  Fields: ComponentType<{ started: boolean }>;
  /** The first fills a new form. */
  presets: { label: () => string; values: Values }[];
  /** What `Fields` shows when a tournament is edited. */
  values: (details: Details) => Values;
  /** Its part of the rules page. */
  Rules: ComponentType;
}

export const systemNames = texts({
  arena: ["Arena", "Arène"],
  swiss: ["Swiss", "Système suisse"],
  roundRobin: ["Round robin", "Toutes rondes"],
  knockout: ["Knockout", "Coupe"],
});

export const systems: Record<string, () => Promise<{ default: System }>> = {
  arena: () => import("./arena"),
  knockout: () => import("./knockout"),
};

/** Undefined while it loads, and for a system with no entry above. */
export function useSystem(name: string | undefined): System | undefined {
  return useLoad(name, async (key) => (await systems[key]?.())?.default).data;
}
