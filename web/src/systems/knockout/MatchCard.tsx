import { account } from "../../account/session";
import { colorOf } from "../../arbiter/fixture";
import { word } from "../../i18n/texts";
import type { CupPlayer, Fixture, Side, Tie } from "../../net/contract";
import { entries, entryMarks, t } from "./text";

const SHOWN_GAMES = 3;

export type Players = Map<string, CupPlayer>;

export function isLive(match: Tie): boolean {
  return match.games?.at(-1)?.status === "playing";
}

export function has(match: Tie, name: string | undefined): boolean {
  return name !== undefined && match.sides.some((side) => side.name === name);
}

export function title(match: Tie): string {
  return match.id === "third" ? t.thirdPlace : t.match({ id: match.id });
}

function nameOf(match: Tie, side: Side, players: Players): string {
  if (side.name) return players.get(side.name)?.displayName ?? side.name;
  if (side.source) return (match.id === "third" ? t.loserOf : t.winnerOf)({ id: side.source });
  return word(entries, side.entry) ?? t.toBeDrawn;
}

export function versus(match: Tie, players: Players): string {
  const [one = "", other = ""] = match.sides.map((side) => nameOf(match, side, players));
  return t.against({ one, other });
}

/** The whole card as a sentence. */
export function spoken(match: Tie, players: Players): string {
  const winner = match.winner && t.wins({ name: nameOf(match, { name: match.winner }, players) });
  const state = winner || (isLive(match) && t.live);
  const removals = match.sides
    .filter(({ name }) => name && players.get(name)?.removed)
    .map((side) => t.wasRemoved({ name: nameOf(match, side, players) }));
  return [title(match), versus(match, players), state, ...removals].filter(Boolean).join(", ");
}

interface Props {
  match: Tie;
  players: Players;
  champion?: string;
}

export function MatchCard({ match, players, champion }: Props) {
  return match.sides.map((side, index) => {
    const { name } = side;
    const isRemoved = name !== undefined && players.get(name)?.removed;
    let fate = !name ? "unknown" : !match.winner ? "" : match.winner === name ? "won" : "lost";
    if (isRemoved) fate = "removed";
    else if (name && name === champion) fate = "won champion";
    const mark = name && word(entryMarks, side.entry);
    return (
      <span
        key={index}
        aria-hidden="true"
        class={`line ${fate} ${name && name === account.value?.username ? "me" : ""}`}
      >
        <span class="seed">{name && players.get(name)?.seed}</span>
        <span class="who" title={isRemoved ? t.wasRemoved({ name }) : name}>
          {nameOf(match, side, players)}
        </span>
        {mark && (
          <abbr class={side.entry} title={word(entries, side.entry)}>
            {mark}
          </abbr>
        )}
        {name &&
          match.games?.slice(-SHOWN_GAMES).map((game) => (
            <span key={game.slot} class="point">
              {game.result ? point(game, name) : <span class={`side ${colorOf(game, name)}`} />}
            </span>
          ))}
      </span>
    );
  });
}

function point(game: Fixture, name: string): string {
  if (game.result === "1/2-1/2") return "½";
  const [won, lost] = game.result?.endsWith("F") ? ["+", "−"] : ["1", "0"];
  return game.winner === colorOf(game, name) ? won : lost;
}
