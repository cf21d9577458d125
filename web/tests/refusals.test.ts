import { afterEach, expect, test } from "vitest";
import { explain, inFrench } from "../src/i18n/errors";
import english from "../src/i18n/refusals/english.json";
import { language } from "../src/i18n/texts";

const gaps = (sentence: string) => [...sentence.matchAll(/\{(\w+)/g)].map((found) => found[1]);

afterEach(() => {
  language.value = "en";
});

test("French has the server's refusals and no others", () => {
  expect(Object.keys(inFrench).sort()).toEqual(Object.keys(english).sort());
});

test("French asks only for values that the server sends", () => {
  for (const [code, sentence] of Object.entries(english)) {
    const asked = gaps(inFrench[code as keyof typeof english]);
    expect(gaps(sentence), code).toEqual(expect.arrayContaining(asked));
  }
});

test("a refusal is worded from its code and values", () => {
  const told = {
    error: "pairs: ann is named twice",
    code: "badField",
    case: "namedTwice",
    values: { field: "pairs", name: "ann" },
  };
  expect(explain(told)).toBe("ann is named twice.");
  language.value = "fr";
  expect(explain(told, { label: "Tables" })).toBe("Tables\u00a0: ann figure deux fois");
});

test("a refusal from a newer server is shown as it came", () => {
  language.value = "fr";
  expect(explain({ error: "Not today", code: "tomorrow" })).toBe("Not today.");
});
