import { effect } from "@preact/signals";
import { remembered } from "../shell/preferences";

const preferred = navigator.languages.find((tag) => /^(en|fr)\b/.test(tag));
export const language = remembered<"en" | "fr">(
  "language",
  preferred?.startsWith("fr") ? "fr" : "en",
);

effect(() => {
  document.documentElement.lang = language.value;
});

type Pair = readonly [english: string, french: string];
type Slots<S> = S extends `${string}{${infer Slot}}${infer Rest}`
  ? (Slot extends `${infer Name}:${string}` ? Name : Slot) | Slots<Rest>
  : never;
type Unmatched<P extends Pair> =
  Exclude<Slots<P[0]>, Slots<P[1]>> | Exclude<Slots<P[1]>, Slots<P[0]>>;
type Text<S> = [Slots<S>] extends [never]
  ? string
  : (values: Record<Slots<S>, string | number>) => string;

/**
 * A feature's words, as `key: [English, French]`. `{name}` is a slot, and `{n:game|games}` is the
 * word that agrees with `n`. A missing translation or slot is a type error. `t.key` is a string,
 * or a function of the slots; read it while rendering, so that it follows the language.
 */
export function texts<const T extends Record<string, Pair>>(
  pairs: T & { [K in keyof T]: [Unmatched<T[K]>] extends [never] ? unknown : never },
): { readonly [K in keyof T]: Text<T[K][0]> } {
  const table = Object.create(null);
  for (const [key, [english, inFrench]] of Object.entries<Pair>(pairs)) {
    const unbroken = french(inFrench);
    Object.defineProperty(table, key, {
      enumerable: true,
      get() {
        const text = language.value === "fr" ? unbroken : english;
        return text.includes("{") ? (values: Values) => fill(text, values) : text;
      },
    });
  }
  return table;
}

/** With the spaces beside its punctuation made unbreakable. */
export function french(text: string): string {
  return text.replace(/ ([:;?!»])/g, "\u00a0$1").replace(/« /g, "«\u00a0");
}

/** The text for one of the server's stable words, which may be newer than the table. */
export function word(table: object, key: string | undefined): string | undefined {
  const text = (table as Record<string, unknown>)[key ?? ""];
  return typeof text === "string" ? text : undefined;
}

type Values = Record<string, string | number>;

export function fill(text: string, values: Values): string {
  return text.replace(/\{(\w+)(?::([^|]*)\|([^}]*))?\}/g, (_, name, one, many) => {
    const value = values[name] ?? "";
    if (one === undefined) {
      if (typeof value === "string") return value;
      return value.toLocaleString(language.value, { useGrouping: false });
    }
    return new Intl.PluralRules(language.value).select(Number(value)) === "one" ? one : many;
  });
}
