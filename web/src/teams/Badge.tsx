import "./badge.css";

const HUES = 12;

function hue(id: string): string {
  const hash = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65521, 0);
  return `--hue: ${((hash % HUES) * 360) / HUES + 20}`;
}

/** Its initials on a colour that is the team's on every page. The name must be beside it. */
export function Crest({ id, name }: { id: string; name: string }) {
  const initials = name.match(/(?<![\p{L}\p{N}\p{M}])[\p{L}\p{N}]/gu)?.slice(0, 2);
  return (
    <span class="crest" style={hue(id)} aria-hidden="true">
      {initials?.join("").toUpperCase()}
    </span>
  );
}

export function Badge({ id, name }: { id: string; name: string }) {
  return (
    <span class="team-badge" style={hue(id)} title={name}>
      {name}
    </span>
  );
}
