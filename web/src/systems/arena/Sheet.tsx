import { reasons } from "../../game/text";
import { word } from "../../i18n/texts";
import type { ArenaSheet, Row } from "../../net/contract";
import { Icon } from "../../ui/Icon";
import { t } from "./text";

export function Flame({ row }: { row: Row }) {
  const sheet: ArenaSheet | undefined = row.sheet;
  return sheet?.fire ? <Icon name="flame" label={t.onFire} /> : null;
}

/** The latest scores, each with its reason. They run from the right, so the oldest are cut off. */
export function Sheet({ row }: { row: Row }) {
  const { scores = "", reasons: words = [] }: Partial<ArenaSheet> = row.sheet ?? {};
  const cells = words.map((reason, age) => ({
    reason,
    number: scores.length - age,
    points: scores[age],
  }));
  return (
    <span class="cells">
      {cells.map(({ reason, number, points }) => (
        <span
          key={number}
          class={
            /streak/i.test(reason)
              ? "doubled"
              : /^(win|.*berserkWin)$/i.test(reason)
                ? "good"
                : "soft"
          }
          title={word(reasons, reason)}
        >
          {points}
        </span>
      ))}
    </span>
  );
}
