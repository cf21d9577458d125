import type { Color, Fixture, Person } from "../net/contract";

export function colorOf(fixture: Fixture, name: string): Color {
  return fixture.white.name === name ? "white" : "black";
}

export function fullName(person: Person): string {
  if (person.namesake) return `${person.displayName} (${person.name})`;
  return person.displayName ?? person.name;
}
