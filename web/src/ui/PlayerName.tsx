import type { Player } from "../net/contract";

/** A title, a name and, if it is given, a rating. */
export function PlayerName({ player }: { player: Pick<Player, "name"> & Partial<Player> }) {
  return (
    <span class="player">
      {player.title && <span class="title">{player.title}</span>}
      <span class="name">{player.name}</span>
      {player.rating !== undefined && (
        <span class="rating">
          {player.rating}
          {player.provisional && "?"}
        </span>
      )}
    </span>
  );
}
