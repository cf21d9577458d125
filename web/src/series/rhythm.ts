/** The usual rules of repetition, which all follow from the first date. */
import { language, word } from "../i18n/texts";
import type { SeriesLine } from "../net/contract";
import { nths, t } from "./text";

const DAYS = ["SU", "MO", "TU", "WE", "TH", "FR", "SA"];

export function rhythms(firstStart: string): [rule: string, label: string][] {
  const first = new Date(firstStart);
  if (Number.isNaN(first.getTime())) return [];
  const [code, week] = [DAYS[first.getDay()], Math.ceil(first.getDate() / 7)];
  const day = first.toLocaleDateString(language.value, { weekday: "long" });
  const monthly = (n: number): [string, string] => [
    `FREQ=MONTHLY;BYDAY=${n}${code}`,
    t.monthly({ nth: word(nths, String(n)) ?? "", day }),
  ];
  return [
    [`FREQ=WEEKLY;BYDAY=${code}`, t.weekly({ day })],
    [`FREQ=WEEKLY;INTERVAL=2;BYDAY=${code}`, t.fortnightly({ day })],
    monthly(week < 5 ? week : -1),
    monthly(-1),
    ["FREQ=DAILY", t.daily],
  ];
}

/** Such as "Every Thursday at 19:00 (Europe/Paris)". */
export function inWords({ repeat, firstStart, timeZone }: SeriesLine): string | undefined {
  if (!repeat || !firstStart) return undefined;
  const rhythm = rhythms(firstStart).find(([rule]) => rule === repeat)?.[1];
  return rhythm && t.atTime({ rhythm, time: firstStart.slice(11, 16), zone: timeZone });
}
