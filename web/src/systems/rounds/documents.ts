/** What the server says of a Swiss or a round robin. */
import type { Fixture, Person } from "../../arbiter/fixture";
import { useGet, useThrottled } from "../../net/hooks";
import type { Head } from "../../net/types";

declare module "../../net/types" {
  interface Listing {
    round?: number;
    nbRounds?: number;
    trophy?: string;
  }
  interface Head {
    version?: number;
    maxPlayers?: number;
    phase?: "entries" | "round" | "break" | "playoff" | "finished";
    nextRoundAt?: number;
    nbOpen?: number;
    stalled?: { code: string; text: string };
    warnings?: { code: string; text: string }[];
    roundInterval?: number | "manual";
    maxByes?: number;
    doubleRoundRobin?: boolean;
    tieBreaks?: string[];
    playoff?: boolean;
    playoffTwo?: string;
    playoffThree?: string;
    playoffFour?: string;
    currency?: string;
    entryFee?: number;
    prizes?: number[];
    ratingPrize?: number;
    sharePrizes?: boolean;
  }
}

export type Scorer = Person & { score?: number };

export interface Board extends Fixture {
  white: Scorer;
  black: Scorer;
}

export interface Round {
  round: number;
  byHand: boolean;
  boards: Board[];
  byes: (Person & { bye: string; points: number })[];
}

/** One player's round: a game, or the reason for having none. */
export interface Cell {
  bye?: string;
  slot?: string;
  gameId?: string;
  color?: "white" | "black";
  opponent?: string;
  points?: number;
  forfeit?: boolean;
}

export interface Line extends Person {
  /** None once removed. */
  rank?: number;
  /** The order drawn among those who share the rank. */
  lot?: number;
  number: number;
  ratingSource: string;
  withdraw?: boolean;
  unpaid?: boolean;
  byes?: number[];
  score: number;
  tieBreaks: number[];
  rounds: Cell[];
}

export interface Crosstable {
  tieBreaks: string[];
  tieBreaksAfterRound: number;
  players: Line[];
}

export interface Part {
  name: string;
  players: Scorer[];
  games: Board[];
  winner?: string;
}

export interface Playoff {
  players: (Person & { orderByLot: boolean })[];
  parts: Part[];
  champion?: string;
  chosenByLot?: boolean;
}

export interface Prizes {
  isFinal: boolean;
  total: number;
  awards: (Person & { places?: number[]; ratingGain?: number; score: number; amount: number })[];
}

/** Loads `name` again as the tournament changes: less often in a crowd, where it weighs more. */
export function useDocument<T>(head: Head, name: string | undefined) {
  const version = useThrottled(head.version, Math.max(300, 10 * head.nbPlayers));
  return useGet<T>(name && `/api/tournament/${head.id}/${name}`, [version]);
}

export function isLastRoundPaired({ round = 0, nbRounds = 0 }: Head): boolean {
  return round >= nbRounds;
}

/** The last round is over, and first place is still to be settled. */
export function isPlayingOff(head: Head): boolean {
  return head.phase === "playoff" || (head.phase === "break" && isLastRoundPaired(head));
}
