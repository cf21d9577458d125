import type { Head, Player } from "../../net/types";

export interface TeamRow {
  rank: number;
  id: string;
  name: string;
  score: number;
  performance: number;
  nbPlayers: number;
  /** Those who score. */
  players: { user: Player; score: number }[];
}

declare module "../../net/types" {
  interface Head {
    /** The best ten. */
    teamStanding?: TeamRow[];
  }
  interface Me {
    team?: string;
  }
}

export interface Side {
  id: string;
  name: string;
}

export function sides({ teamBattle }: Head): Side[] {
  return Object.entries(teamBattle?.teams ?? {}).map(([id, [name]]) => ({ id, name }));
}

export function side(head: Head, id: string): Side {
  return sides(head).find((each) => each.id === id) ?? { id, name: id };
}
