import { fullName } from "../arbiter/fixture";
import { day, number } from "../i18n/format";
import type { SeasonLine, SeriesPage } from "../net/contract";
import { Icon } from "../ui/Icon";
import { inWords } from "./rhythm";
import { t } from "./text";

export function Title({ series }: { series: SeriesPage }) {
  const { placePoints, bestOf, champions } = series;
  const facts = [
    series.finished ? t.over : inWords(series),
    placePoints ? t.byPlace({ points: placePoints.map(number).join(" · ") }) : t.byScore,
    bestOf && t.best({ n: bestOf }),
  ];
  return (
    <div class="stack">
      <h1>{series.name}</h1>
      <p class="row">
        {facts.filter(Boolean).map((fact) => (
          <span key={fact} class="chip">
            {fact}
          </span>
        ))}
      </p>
      {champions[0] && (
        <h2 class="season-champion">
          <Icon name="trophy" /> {t.champion({ name: champions.map(fullName).join(", ") })}
        </h2>
      )}
    </div>
  );
}

/** A result that does not count is struck out. */
export function Table({ series, lines }: { series: SeriesPage; lines: SeasonLine[] }) {
  if (lines.length === 0) return <p class="soft">{t.empty}</p>;
  const played = new Set(series.standing.flatMap((line) => line.results.map((r) => r.tournament)));
  const events = series.events.filter(({ id }) => played.has(id));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="season" tabIndex={0} aria-label={t.table}>
      <table>
        <thead>
          <tr>
            <th class="number">#</th>
            <th>{t.player}</th>
            <th class="number">{t.total}</th>
            {events.map(({ id, fullName, startsAt }, at) => (
              <th key={id} class="number">
                <a href={`/tournament/${id}`} title={`${fullName}, ${day(startsAt)}`}>
                  {at + 1}
                </a>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map((line) => (
            <tr key={line.name}>
              <td class="number soft">{line.rank}</td>
              <th scope="row">
                <a class="plain" href={`/@/${line.name}`}>
                  {fullName(line)}
                </a>
              </th>
              <td class="number">
                <b>{number(line.score)}</b>
              </td>
              {events.map(({ id }) => {
                const result = line.results.find(({ tournament }) => tournament === id);
                const points = result && number(result.points);
                return (
                  <td key={id} class="number soft">
                    {result?.dropped ? <s>{points}</s> : points}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
