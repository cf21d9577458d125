/** A round robin as a measure of strength: each player's Elo, and how sure that is. */

import { number, signed } from "../../i18n/format";
import { texts } from "../../i18n/texts";
import type { MatchStats } from "../../net/contract";
import type { Head } from "../../net/types";
import { Pending } from "../../ui/Empty";
import { useDocument } from "./documents";
import { halves } from "./notation";

const t = texts({
  title: ["Elo against the field", "Elo face aux autres"],
  player: ["Player", "Joueur"],
  score: ["Score", "Score"],
  interval: ["95% interval", "Intervalle à 95 %"],
  range: ["{low} to {high}", "{low} à {high}"],
  counted: [
    "Forfeits are left out, and so is a pair of games until both are over.",
    "Les forfaits ne comptent pas, ni une paire de parties tant que les deux ne sont pas finies.",
  ],
  los: [
    "Likelihood that {name} is the stronger: {percent}%.",
    "Probabilité que {name} soit le plus fort : {percent} %.",
  ],
  pairs: [
    "Pairs of games, by the points that {name} scored",
    "Paires de parties, selon les points marqués par {name}",
  ],
});

function elo(value: number | null, unbounded: string): string {
  return value === null ? unbounded : signed(Math.round(value));
}

export function Strength({ head }: { head: Head }) {
  const { data, error } = useDocument<MatchStats>(head, "stats");
  if (!data) return <Pending error={error} />;
  const { players, pentanomial, los } = data;
  const name = players[0]?.name ?? "";
  return (
    <>
      <h2>{t.title}</h2>
      <table class="strength" aria-label={t.title}>
        <thead>
          <tr>
            <th>{t.player}</th>
            <th class="number">{t.score}</th>
            <th class="number">Elo</th>
            <th class="number">{t.interval}</th>
          </tr>
        </thead>
        <tbody>
          {players.map((each) => {
            const end = each.points ? "+∞" : "−∞";
            const [low, high] = [elo(each.eloLow, "−∞"), elo(each.eloHigh, "+∞")];
            return (
              <tr key={each.name}>
                <th scope="row">{each.name}</th>
                <td class="number">{`${halves(each.points)}/${each.games}`}</td>
                <td class="number">
                  <b>{each.games > 0 && elo(each.elo, end)}</b>
                </td>
                <td class="number">{each.elo !== null && t.range({ low, high })}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {los !== undefined && <p>{t.los({ name, percent: number(Math.round(los * 1000) / 10) })}</p>}
      {pentanomial && (
        <table class="strength pentanomial">
          <caption>{t.pairs({ name })}</caption>
          <thead>
            <tr>
              {[0, 0.5, 1, 1.5, 2].map((points) => (
                <th key={points}>{halves(points)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr>
              {pentanomial.map((count, halfPoints) => (
                <td key={halfPoints}>{count}</td>
              ))}
            </tr>
          </tbody>
        </table>
      )}
      <small>{t.counted}</small>
    </>
  );
}
