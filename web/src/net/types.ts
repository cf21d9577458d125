/** What the server sends. A feature adds its fields and frames with `declare module`. */

export type Color = "white" | "black";

/** In seconds. */
export interface Clock {
  initial: number;
  increment: number;
  blackInitial?: number;
  incrementFromMove?: number;
}

export interface Player {
  name: string;
  title?: string;
  rating?: number;
  provisional?: boolean;
  team?: string;
}

export interface Profile {
  id: string;
  username: string;
  title?: string;
  owner?: string;
  /** A bot of the server's own, which plays in tournaments only. */
  house?: boolean;
  /** An admin trusts them to enter players and to make rulings that move ratings. */
  arbiter?: boolean;
  createdAt: number;
  perfs: Record<string, { games: number; rating: number; prov?: boolean }>;
  count?: { all: number; win: number; draw: number; loss: number };
}

export interface Account extends Profile {
  admin: boolean;
  hasPassword: boolean;
}

export interface Listing {
  id: string;
  fullName: string;
  createdBy: string;
  system: string;
  startsAt: number;
  finishesAt?: number;
  clock: Clock;
  armageddon: boolean;
  rated: boolean;
  private: boolean;
  perf: { key: string };
  nbPlayers: number;
  winner?: { name: string; displayName?: string; byLot?: boolean };
  hidden?: boolean;
  /** False for one that was ended early and has no winner, prize or trophy. */
  counts?: boolean;
}

/** A tournament's fields that are the same for every reader. */
export interface Head extends Listing {
  description?: string;
  isStarted: boolean;
  isFinished: boolean;
  firstMoveSeconds: number;
  hasChat: boolean;
  chatFor?: string;
  publishNames?: boolean;
  mayCancel?: boolean;
  cancelled?: boolean;
  endedEarly?: boolean;
  conditions: {
    password: boolean;
    allowList: boolean;
    minRating?: number;
    maxRating?: number;
    bots: boolean;
    membersOnly: boolean;
  };
  nbGames: number;
  nbPlaying: number;
  duels: { id: string; p: { n: string; k?: number }[] }[];
}

/** `GET /api/tournament/{id}` */
export interface Details extends Head {
  url: string;
  podium?: Row[];
  /** The first page. */
  standing: { players: Row[] };
  organiser?: { password?: string; allowList?: string[]; invited?: string[]; trusted?: boolean };
}

export interface Row extends Player {
  displayName?: string;
  rank: number;
  score: number;
  withdraw?: boolean;
  away?: boolean;
  gameId?: string;
  performance?: number;
  /** The order drawn among those who share this rank. */
  lot?: number;
}

export interface Me {
  entered: boolean;
  invited?: boolean;
  unpaid?: boolean;
  rank?: number;
  score?: number;
  withdraw?: boolean;
  mayResumeAt?: number;
  gameId?: string;
}

/** What a game did for one of its players. */
export interface Worth {
  counted?: boolean;
  points?: number;
  reason?: string;
  text?: string;
  ratingDiff?: number;
}

export interface Pairing extends Worth {
  id: string;
  color: Color;
  op: Player;
  status: string;
  win?: boolean;
  berserk?: boolean;
}

export interface GameEvent {
  game: string;
  seq: number;
  wtime: number;
  btime: number;
  countdown?: number;
}

export interface Outcome {
  status: string;
  winner?: Color;
  reason?: string;
}

export interface Snapshot extends GameEvent, Outcome {
  tournament?: string;
  white: Player & { berserk: boolean };
  black: Player & { berserk: boolean };
  clock: Clock;
  speed: string;
  rated: boolean;
  berserkable: boolean;
  abortable: boolean;
  moves: string[];
  drawOffer?: Color;
}

export type IfDrawn = (Worth & { fromPly: number })[];

export interface Frames {
  pong: { id: number; now: number; againMs: number };
  error: { error: string; code?: string; request?: string; game?: string; tournament?: string };
  game: Snapshot;
  gameStart: Snapshot & { color: Color; ifDrawn?: IfDrawn };
  move: GameEvent & { uci: string; ply: number };
  berserk: GameEvent & { color: Color };
  drawOffer: GameEvent & { color: Color };
  drawDecline: GameEvent;
  clock: GameEvent;
  gameEnd: GameEvent & Outcome & { rated?: boolean };
  ack: { game: string; ply: number };
  score: Worth & { game: string };
  rating: { game: string; ratingDiff: number };
  opponentGone: { game: string; gone: boolean; claimWinInSeconds?: number };
  tournament: Head & { tournament: string };
  standings: { tournament: string; page: number; players: Row[] };
  me: Me & { tournament: string };
  waiting: { tournament: string; reason: string; text: string };
}
