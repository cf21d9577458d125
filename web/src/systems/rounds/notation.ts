/** Points, money and ladders as a notice board has them. */
import { number } from "../../i18n/format";
import { language } from "../../i18n/texts";
import type { Head } from "../../net/types";
import { t } from "./text";

export function halves(points: number): string {
  return points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : number(points);
}

export function money(amount: number, { currency = "" }: Pick<Head, "currency">): string {
  const digits = amount.toLocaleString(language.value, {
    minimumFractionDigits: Number.isInteger(amount) ? 0 : 2,
  });
  const leads = language.value === "en" && !/\p{L}$/u.test(currency);
  return leads ? `${currency}${digits}` : `${digits}\u00a0${currency}`.trim();
}

/** The stages of a ladder such as `2x20+10,5/4+3`, in words. */
export function stages(ladder: string, { ofThree }: { ofThree: boolean }): string[] {
  return ladder.split(",").map((stage, index, all) => {
    const clock = stage.replace(/^\d+x/, "");
    if (clock.includes("/")) return `Armageddon ${clock}`;
    if (ofThree && index < all.length - 1) return t.triangleAt({ clock });
    return t.gamesAt({ n: stage.includes("x") ? Number.parseInt(stage, 10) : 1, clock });
  });
}
