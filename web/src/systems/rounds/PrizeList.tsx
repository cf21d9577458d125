import { signed } from "../../i18n/format";
import type { Award, PrizeList as Prizes } from "../../net/contract";
import type { Head } from "../../net/types";
import { Pending } from "../../ui/Empty";
import { bandName, readBand } from "./bands";
import { useDocument } from "./documents";
import { Name } from "./Name";
import { halves, money } from "./notation";
import { t, views } from "./text";

export function PrizeList({ head }: { head: Head }) {
  const { data, error } = useDocument<Prizes>(head, "prizes");
  const offers = (head.prizes ?? []).map((amount, index) => ({
    label: t.place({ n: index + 1 }),
    amount,
  }));
  for (const prize of head.bandPrizes ?? [])
    offers.push({ label: bandName(prize), amount: Number(readBand(prize)[3]) });
  if (head.ratingPrize) offers.push({ label: t.ratingPrize, amount: head.ratingPrize });
  return (
    <>
      <h2>{views.prizes}</h2>
      {!data && <Pending error={error} />}
      {data && data.awards.length > 0 && (
        <>
          {!data.isFinal && <p class="note">{t.provisional}</p>}
          <table class="awards" aria-label={views.prizes}>
            <thead>
              <tr>
                <th>{t.player}</th>
                <th>{t.prize}</th>
                <th class="number wide-only">{t.points}</th>
                <th class="number">{t.amount}</th>
              </tr>
            </thead>
            <tbody>
              {data.awards.map((award) => (
                <tr key={`${award.name} ${award.places} ${award.band}`}>
                  <th scope="row">
                    <Name person={award} />
                  </th>
                  <td>{prize(award)}</td>
                  <td class="number wide-only">{halves(award.score)}</td>
                  <td class="number total">{money(award.amount, head)}</td>
                </tr>
              ))}
              <tr>
                <th scope="row" colSpan={2}>
                  {t.total}
                </th>
                <td class="wide-only" />
                <td class="number total">{money(data.total, head)}</td>
              </tr>
            </tbody>
          </table>
        </>
      )}
      <h3 class="eyebrow">{t.onOffer}</h3>
      <dl class="figures">
        {offers.map(({ label, amount }, at) => (
          <div key={at}>
            <dt class="eyebrow">{label}</dt>
            <dd>{money(amount, head)}</dd>
          </div>
        ))}
      </dl>
      <small>
        {head.sharePrizes ? t.shared : t.unshared} {head.playoff && t.playoffIsFree}
      </small>
    </>
  );
}

function prize({ places, ratingGain, band }: Award): string {
  const [from, to] = places ?? [];
  if (!from || !to) return `${t.ratingPrize} (${signed(ratingGain ?? 0)})`;
  const place = from === to ? t.place({ n: from }) : t.sharedPlaces({ from, to });
  return band ? `${bandName(band)} · ${place}` : place;
}
