import type { Fixture, Person } from "../../arbiter/fixture";

declare module "../../net/types" {
  interface Head {
    version?: number;
    isDrawn?: boolean;
    draw?: string;
    ladder?: string;
    thirdPlace?: boolean;
    prequalified?: string[];
    byes?: string[];
  }
  interface Listing {
    round?: number;
    nbRounds?: number;
  }
  interface Row {
    seed?: number;
    round?: number;
    eliminated?: boolean;
    playsForThird?: boolean;
  }
}

export interface Seeded extends Person {
  seed: number;
  entersRound: number;
  prequalified?: boolean;
  bye?: boolean;
}

/** A player comes from the match `source`, or enters here. With neither, a lot will tell. */
export interface Side {
  name?: string;
  source?: string;
  entry?: "direct" | "bye" | "prequalified";
}

export interface Match {
  id: string;
  sides: Side[];
  games?: Fixture[];
  winner?: string;
}

/** `GET /api/tournament/{id}/bracket` */
export interface Bracket {
  preview: boolean;
  draw: string;
  byes?: number;
  drawnAt?: number;
  adjustments?: { code: string; text: string }[];
  notEntered: string[];
  players: Seeded[];
  rounds: { round: number; matches: Match[] }[];
  thirdPlace?: Match;
  superseded?: Fixture[];
}
