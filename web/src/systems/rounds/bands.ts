/** Prizes by rating or age, which the API spells as `rating:0-1599=10`. */
import { texts } from "../../i18n/texts";

const t = texts({
  rating: ["Rating {range}", "Cote {range}"],
  age: ["Age {range}", "Âge {range}"],
  unrated: ["Unrated", "Sans cote"],
});

export type BandPrize = [measure: string, lowest: string, highest: string, amount: string];

export function readBand(text: string): BandPrize {
  const [measure = "", lowest = "", highest = "", amount = ""] = text.split(/[:=-]/);
  return [measure, lowest, highest, amount];
}

export function bandName(text: string): string {
  const [measure, lowest, highest] = readBand(text);
  if (measure === "rating" && highest === "0") return t.unrated;
  const range = !highest ? `≥ ${lowest}` : lowest === "0" ? `≤ ${highest}` : `${lowest}–${highest}`;
  return (measure === "age" ? t.age : t.rating)({ range });
}
