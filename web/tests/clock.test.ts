import { expect, test } from "vitest";
import { chargedSide, type Heard, lowTimeMs, reading, remainingMs } from "../src/game/clock";

const heard = (plies: number, more: Partial<Heard> = {}): Heard => ({
  status: "started",
  moves: Array(plies).fill("e2e4"),
  wtime: 300_000,
  btime: 240_000,
  at: 1000,
  ...more,
});
const both = (game: Heard, now: number) => [
  remainingMs(game, "white", now),
  remainingMs(game, "black", now),
];

test.each([0, 1])("no clock runs after %i plies", (plies) => {
  expect(chargedSide(heard(plies))).toBeUndefined();
  expect(both(heard(plies), 9000)).toEqual([300_000, 240_000]);
});

test("plies count from the start of play, where Black may be first", () => {
  const initialFen = "4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 40";
  expect([1, 2, 3].map((plies) => chargedSide(heard(plies, { initialFen })))).toEqual([
    undefined,
    "black",
    "white",
  ]);
});

test("only the side to move is charged, from when the clocks were heard", () => {
  expect(both(heard(2), 13_000)).toEqual([288_000, 240_000]);
  expect(both(heard(3), 13_000)).toEqual([300_000, 228_000]);
});

test("the clocks of a finished game stand still", () => {
  expect(both(heard(4, { status: "resign" }), 99_000)).toEqual([300_000, 240_000]);
});

test("a clock neither goes below zero nor gains from a move made before it was heard", () => {
  expect(remainingMs(heard(2), "white", 999_000)).toBe(0);
  expect(remainingMs(heard(2), "white", 0)).toBe(300_000);
});

test.each([
  [3_723_000, "1:02:03"],
  [299_999, "4:59"],
  [60_000, "1:00"],
  [59_999, "0:59.9"],
  [99, "0:00.0"],
  [0, "0:00.0"],
])("%i ms reads %s, which is never more than is left", (ms, text) => {
  expect(reading(ms).text).toBe(text);
});

test.each([299_999, 60_000, 59_950, 1234])(
  "a reading of %i ms is redrawn just as it changes",
  (ms) => {
    const { text, lastsMs } = reading(ms);
    expect(reading(ms - lastsMs + 1).text).toBe(text);
    expect(reading(ms - lastsMs).text).not.toBe(text);
  },
);

test("time is low at an eighth of the clock, but from 5 to 60 seconds", () => {
  expect([15, 180, 3600].map(lowTimeMs)).toEqual([5000, 22_500, 60_000]);
});
