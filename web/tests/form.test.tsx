/** What a form shows is what it saves: every field, from a tournament and back to a request. */

import { render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, describe, expect, test, vi } from "vitest";
import type { TournamentPage } from "../src/net/contract";
import { Fields } from "../src/organise/Fields";
import { changesOf, keptOf, localTime, requestOf, valuesOf } from "../src/organise/settings";
import { type System, systems } from "../src/systems";
import { Form, readForm, type Values } from "../src/ui/Form";

vi.mock("../src/net/http", async (real) => ({
  ...(await real<object>()),
  get: () => new Promise(() => {}),
}));

const TEAM = "conditions.teamMember.teamId";
const START = Date.UTC(2030, 0, 15, 19, 0, 42);

/** For each field, what the server says of it and what the request for the same then holds. */
const SHARED = {
  details: {
    fullName: "Spring open",
    description: "Bring a pen",
    startsAt: START,
    variant: "chess960",
    armageddon: false,
    clock: { initial: 90, increment: 2 },
    firstMoveSeconds: 45,
    rated: true,
    hasChat: false,
    private: false,
    organiser: { password: "sesame", allowList: ["ann", "bob"] },
    conditions: { minRating: 1200, maxRating: 1900, bots: false, membersOnly: true },
  },
  request: {
    name: "Spring open",
    description: "Bring a pen",
    waitMinutes: "",
    variant: "chess960",
    position: "",
    armageddon: false,
    clockTime: 1.5,
    clockIncrement: 2,
    firstMoveSeconds: 45,
    rated: true,
    hasChat: false,
    private: false,
    password: "sesame",
    "conditions.allowList": "ann\nbob",
    "conditions.minRating.rating": 1200,
    "conditions.maxRating.rating": 1900,
    "conditions.bots": false,
  },
};
const ARENA = {
  minutes: 75,
  berserkable: true,
  streakable: false,
  pairBy: "rank",
  handicap: false,
};
const ROUNDS = {
  overTheBoard: false,
  playoff: true,
  playoffTwo: "2x5+3",
  playoffThree: "2x3+2,5/4+3",
  playoffFour: "2x1+1",
  currency: "€",
  entryFee: 2.5,
  ratingPrize: 4,
  sharePrizes: false,
  onePrizeEach: true,
  trophy: "The shield",
};
const inRounds = (own: Values) => ({
  details: {
    ...ROUNDS,
    ...own,
    teamMember: "rooks",
    roundInterval: 90,
    prizes: [20, 0, 5],
    bandPrizes: ["rating:0-1599=10", "age:60-=2.5"],
    tieBreaks: ["SB", "DE"],
  },
  request: {
    ...ROUNDS,
    ...own,
    [TEAM]: "rooks",
    roundInterval: "90",
    prizes: "20,0,5",
    bandPrizes: "rating:0-1599=10,age:60-=2.5",
    tieBreaks: "SB,DE",
    "conditions.membersOnly": true,
  },
});
const CUP = { draw: "everyRound", ladder: "", thirdPlace: true, overTheBoard: false };
const OWN = {
  arena: { details: { ...ARENA, teamMember: "rooks" }, request: { ...ARENA, [TEAM]: "rooks" } },
  swiss: inRounds({
    nbRounds: 5,
    maxByes: 2,
    accelerated: true,
    forbiddenPairings: "ann bob\ncy di",
  }),
  roundRobin: inRounds({ gamesPerPairing: 2, annulLeavers: true }),
  knockout: {
    details: { ...CUP, prequalified: ["ann:2", "bob"], byes: ["cy"] },
    request: { ...CUP, prequalified: "ann:2\nbob", byes: "cy" },
  },
  battle: {
    details: { ...ARENA, teamBattle: { teams: { a: ["A"], b: ["B"] }, nbLeaders: 3 } },
    request: { ...ARENA, nbLeaders: 3, teams: '[{"id":"a","name":"A"},{"id":"b","name":"B"}]' },
  },
};
type Name = keyof typeof OWN;

const load = async (name: Name) => (await systems[name]?.[2]())?.default as System;

async function edit(name: Name, more: object = {}) {
  const system = await load(name);
  const details = { ...SHARED.details, ...OWN[name].details, ...more } as unknown as TournamentPage;
  const old = { ...valuesOf(details), ...system.values(details) };
  await act(() =>
    render(
      <Form initial={old} submit={() => {}}>
        <Fields system={system} initial={old} started={false} />
      </Form>,
      document.body,
    ),
  );
  const form = document.querySelector("form") as HTMLFormElement;
  const field = (name: string) => form.querySelector(`[name="${name}"]`) as HTMLInputElement;
  return {
    form,
    field,
    request: () => requestOf(readForm(form), old),
    enter: (target: string | HTMLInputElement, value: Values[string]) =>
      act(() => {
        const input = typeof target === "string" ? field(target) : target;
        if (typeof value === "boolean") input.checked = value;
        else input.value = String(value);
        for (const type of ["input", "change"])
          input.dispatchEvent(new Event(type, { bubbles: true }));
      }),
  };
}

afterEach(() => render(null, document.body));

test("every system is covered here", () => {
  expect(Object.keys(OWN).sort()).toEqual(Object.keys(systems).sort());
});

describe.each(Object.keys(OWN) as Name[])("the form of %s", (name) => {
  const expected: Values = { ...SHARED.request, ...OWN[name].request };

  test("shows every setting, and left alone saves each as it was", async () => {
    const { request, field } = await edit(name);
    expect(request()).toEqual(expected);
    expect(field("startDate").value).toBe(localTime(START));
  });

  test.each(Object.keys(expected))(
    "saves a change of %s, and all else as it shows it",
    async (key) => {
      const { request, field, enter, form } = await edit(name);
      const [input, old] = [field(key), expected[key]];
      const options = [...input.querySelectorAll("option")].map((option) => option.value);
      let value: Values[string] = options.find((option) => option !== old) ?? `${old}x`;
      if (typeof old !== "string") value = typeof old === "number" ? old + 1 : !old;
      if (input.type === "hidden") input.value = String(value);
      else await enter(key, value);
      expect(request()[key]).toBe(value);
      const { startDate, ...shown } = readForm(form);
      expect(request()).toMatchObject(shown);
    },
  );
});

test("a new start is sent as milliseconds", async () => {
  const { enter, request } = await edit("arena");
  await enter("startDate", localTime(START + 3_600_000));
  expect(request().startDate).toBe(START + 3_600_000 - 42_000);
});

test("ticking Armageddon saves the clock shown, with four fifths for Black, and offers no rating or berserk", async () => {
  const { enter, request, field } = await edit("arena", { clock: { initial: 600, increment: 0 } });
  await enter("armageddon", true);
  expect(request()).toMatchObject({ clockTime: 10, blackClockTime: 8, clockIncrement: 0 });
  expect([field("rated"), field("berserkable")]).toEqual([null, null]);
});

test("Black's time stays as shown when White's changes", async () => {
  const clock = { initial: 300, blackInitial: 120, increment: 0 };
  const { enter, request } = await edit("arena", { armageddon: true, clock });
  await enter("clockTime", 4);
  expect(request()).toMatchObject({ clockTime: 4, blackClockTime: 2 });
});

test.each([
  ["firstMoveSeconds", "auto"],
  ["conditions.minRating.rating", 0],
  ["conditions.maxRating.rating", 0],
  ["name", "Chess night"],
  ["password", ""],
  ["description", ""],
  ["currency", ""],
  ["trophy", ""],
])("a cleared %s is saved as %j", async (key, saved) => {
  const { enter, request } = await edit("swiss");
  await enter(key, "");
  expect(request()[key]).toBe(saved);
});

test("a prize left empty keeps the place of those below it", async () => {
  const { enter, request, field } = await edit("swiss", { prizes: [20, 10, 5] });
  const places = field("prizes").parentElement?.querySelectorAll<HTMLInputElement>("[type=number]");
  await enter(places?.[1] as HTMLInputElement, "");
  expect(request().prizes).toBe("20,0,5");
  await enter(places?.[2] as HTMLInputElement, "");
  expect(request().prizes).toBe("20");
});

test.each([
  ["swiss", "overTheBoard", true, ["rated", "ratingPrize"]],
  ["swiss", "rated", false, ["ratingPrize"]],
  ["knockout", "overTheBoard", true, ["rated"]],
  ["knockout", "ladder", "2x3+2", ["clockTime", "clockIncrement", "armageddon"]],
  ["knockout", "ladder", "5/4+3", ["rated"]],
  ["arena", "handicap", true, ["rated", "berserkable"]],
  ["arena", "clockIncrement", 4, ["berserkable"]],
] as const)("in %s, %s = %j takes away what it overrules: %j", async (name, key, value, gone) => {
  const { enter, field } = await edit(name);
  expect(gone.filter(field)).toEqual(gone);
  await enter(key, value);
  expect(gone.filter(field)).toEqual([]);
});

test("a new entry code ticks the box that hides the tournament, until the code is taken away", async () => {
  const { enter, request } = await edit("arena", { organiser: {} });
  await enter("password", "s");
  expect(request().private).toBe(true);
  await enter("password", "");
  expect(request().private).toBe(false);
  await enter("password", "s");
  await enter("private", false);
  await enter("password", "sesame");
  expect(request().private).toBe(false);
});

test("a preset sets the way of playing, and keeps all else that was entered", async () => {
  const presets = (await load("knockout")).presets.map(({ values }) => values);
  const kept = { name: "Cup", prequalified: "ann", byes: "bob", thirdPlace: true, hasChat: false };
  const entered = { ...kept, clockTime: 7, clockIncrement: 3, armageddon: true, description: "" };
  expect(keptOf(changesOf(entered, { ...presets[0], hasChat: true }), presets)).toEqual(kept);
});
