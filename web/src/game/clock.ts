/** What a clock shows, from what the server last said of it. */

import { duration } from "../i18n/format";
import type { Color } from "../net/contract";
import type { Snapshot } from "../net/types";

const TENTHS_UNDER_MS = 60_000;

/** `at` is when the server's word was heard, on `performance.now()`. */
export type Heard = Pick<Snapshot, "status" | "moves" | "wtime" | "btime" | "initialFen"> & {
  at: number;
};

/** Plies count from the start of play, where Black may be first to move. */
export function turnAfter(plies: number, { initialFen }: { initialFen?: string }): Color {
  return (plies + Number(initialFen?.includes(" b ") ?? 0)) % 2 ? "black" : "white";
}

/** Neither clock runs until both sides have moved. */
export function chargedSide(heard: Heard): Color | undefined {
  const plies = heard.moves.length;
  return heard.status === "started" && plies >= 2 ? turnAfter(plies, heard) : undefined;
}

/** The seconds that one side started with, which at time odds are its own. */
export function initialOf({ clock }: Snapshot, color: Color): number {
  return (color === "black" && clock.black ? clock.black : clock).initial;
}

export function remainingMs(heard: Heard, color: Color, now: number): number {
  const spentMs = chargedSide(heard) === color ? Math.max(0, now - heard.at) : 0;
  return Math.max(0, (color === "white" ? heard.wtime : heard.btime) - spentMs);
}

/** The text of a clock, and how long it stays true while the clock runs. */
export function reading(ms: number): { text: string; lastsMs: number } {
  const tenths = ms < TENTHS_UNDER_MS ? `.${Math.floor(ms / 100) % 10}` : "";
  return {
    text: duration(Math.floor(ms / 1000)) + tenths,
    lastsMs: (ms % (tenths ? 100 : 1000)) + 1,
  };
}

export function lowTimeMs(initialSeconds: number): number {
  return Math.min(Math.max(initialSeconds * 125, 5000), 60_000);
}
