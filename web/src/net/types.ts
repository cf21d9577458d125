/** Parts that several of the server's types have in common. */
import type { GameFrame, MeFrame, ScoreFrame, ServerFrame, TournamentFrame } from "./contract";

export type Frames = { [Frame in ServerFrame as Frame["type"]]: Frame };

/** A tournament's fields that are the same for every reader. */
export type Head = Omit<TournamentFrame, "type" | "tournament">;

export type Me = Omit<MeFrame, "type" | "tournament">;

/** What a game did for one of its players. */
export type Worth = Omit<ScoreFrame, "type" | "tournament" | "game">;

export type GameEvent = Pick<GameFrame, "game" | "seq" | "wtime" | "btime" | "countdown">;

export type Outcome = Pick<GameFrame, "status" | "winner" | "reason">;

/** A whole game, as a watcher or a player is first given it. */
export type Snapshot = Omit<GameFrame, "type">;
