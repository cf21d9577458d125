import { useState } from "preact/hooks";
import { texts } from "../../../i18n/texts";
import { Check } from "../../../ui/Form";
import { type BandPrize, readBand } from "../bands";

const t = texts({
  add: ["Add a prize by rating or age", "Ajouter un prix par cote ou par âge"],
  measure: ["Prize by", "Prix par"],
  rating: ["Rating", "Cote"],
  age: ["Age this year", "Âge cette année"],
  from: ["From", "De"],
  to: ["To", "À"],
  amount: ["Amount", "Montant"],
  oneEach: ["One prize a player", "Un seul prix par joueur"],
  oneEachHint: ["Each takes their largest.", "Chacun reçoit son prix le plus élevé."],
});

/** A line with no amount is no prize. */
export function Bands({ initial }: { initial: string }) {
  const [prizes, setPrizes] = useState(initial.split(",").filter(Boolean).map(readBand));
  const list = prizes
    .filter((prize) => Number(prize[3]))
    .map(([m, low, high, n]) => `${m}:${low}-${high}=${n}`);
  const set = (at: number, part: number) => (event: { currentTarget: { value: string } }) =>
    setPrizes(prizes.with(at, prizes[at]?.with(part, event.currentTarget.value) as BandPrize));
  return (
    <>
      <input type="hidden" name="bandPrizes" value={list.join(",")} />
      {prizes.map((prize, at) => (
        <div key={at} class="inline">
          <label class="field">
            <span>{t.measure}</span>
            <select value={prize[0]} onChange={set(at, 0)}>
              <option value="rating">{t.rating}</option>
              <option value="age">{t.age}</option>
            </select>
          </label>
          {[t.from, t.to, t.amount].map((label, index) => (
            <label key={label} class="field">
              <span>{label}</span>
              <input
                type="number"
                min={0}
                step={index === 2 ? 0.01 : 1}
                defaultValue={prize[index + 1]}
                onInput={set(at, index + 1)}
              />
            </label>
          ))}
        </div>
      ))}
      <button type="button" onClick={() => setPrizes([...prizes, ["rating", "", "", ""]])}>
        {t.add}
      </button>
      <Check name="onePrizeEach" label={t.oneEach} hint={t.oneEachHint} />
    </>
  );
}
