import type { Clock, Color } from "../net/types";

declare module "../net/types" {
  interface Listing {
    overTheBoard?: boolean;
  }
}

export interface Person {
  name: string;
  displayName?: string;
  title?: string;
  pairingRating?: number;
  removed?: boolean;
}

/** A game that a format has scheduled, online or over the board. */
export interface Fixture {
  slot: string;
  white: Person;
  black: Person;
  clock: Clock;
  status: "waiting" | "playing" | "over";
  gameId?: string;
  result?: string;
  winner?: Color;
  ruled?: boolean;
  colorsByLot?: boolean;
}

export function colorOf(fixture: Fixture, name: string): Color {
  return fixture.white.name === name ? "white" : "black";
}

export function fullName(person: Person): string {
  return person.displayName ?? person.name;
}
