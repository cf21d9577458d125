import type { Head } from "../../net/types";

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
