import { fullName } from "../../arbiter/fixture";
import type { Person } from "../../net/contract";
import { PlayerName } from "../../ui/PlayerName";
import { opened } from "./view";

/** A player's full name, which opens their card. */
export function Name({ person, rated }: { person: Person; rated?: boolean }) {
  const rating = rated ? person.pairingRating : undefined;
  return (
    <button type="button" class="person" onClick={() => (opened.value = person.name)}>
      <PlayerName player={{ name: fullName(person), title: person.title, rating }} />
    </button>
  );
}
