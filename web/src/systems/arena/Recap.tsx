/** How the arena went for the reader, once it is over. */
import { texts } from "../../i18n/texts";
import type { PlayerPage } from "../../net/contract";
import { useGet } from "../../net/hooks";
import type { Head } from "../../net/types";

const t = texts({
  title: ["Your arena", "Votre arène"],
  place: ["Place", "Place"],
  among: ["{rank} of {n}", "{rank} sur {n}"],
  performance: ["Performance", "Performance"],
  streak: ["Longest streak", "Plus longue série"],
  wins: ["{n} {n:win|wins}", "{n} {n:victoire|victoires}"],
  bestWin: ["Best win", "Meilleure victoire"],
});

export default function Recap({ head, name }: { head: Head; name: string }) {
  const path = `/api/tournament/${head.id}/player/${name}`;
  const { data } = useGet<PlayerPage>(path, [head.nbRulings, head.nbPlaying]);
  const games = data?.pairings.filter(({ counted }) => counted) ?? [];
  if (!data || games.length === 0) return null;
  let [run, longest] = [0, 0];
  for (const { win } of games) {
    run = win ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  const [best] = games
    .filter(({ win, status }) => win && status !== "noStart")
    .sort((a, b) => b.op.rating - a.op.rating);
  const facts = [
    [t.place, t.among({ rank: data.player.rank, n: head.nbPlayers })],
    [t.performance, data.player.performance],
    [t.streak, longest && t.wins({ n: longest })],
    [
      t.bestWin,
      best && <a key="best" href={`/game/${best.id}`}>{`${best.op.name} (${best.op.rating})`}</a>,
    ],
  ] as const;
  return (
    <section class="card stack recap">
      <h2>{t.title}</h2>
      <dl>
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt class="eyebrow">{label}</dt>
            <dd>{value || "–"}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
