import { expect, test } from "vitest";
import { faultOf, gameAccuracy, moveAccuracy, winPercent } from "../src/analysis/accuracy";

const scores = (...cps: number[]) => cps.map((cp) => ({ cp }));

test("chances and a move's accuracy follow the published curves", () => {
  expect(winPercent({ cp: 0 })).toBe(50);
  expect(winPercent({ cp: 100 })).toBeCloseTo(59.1, 1);
  expect(winPercent({ cp: -1, mate: -3 })).toBe(winPercent({ cp: -5000 }));
  expect([moveAccuracy(-3), moveAccuracy(95)]).toEqual([100, 0]);
  expect(moveAccuracy(10)).toBeCloseTo(64.58, 1);
});

test("a blunder costs only the side that made it, whoever moves first", () => {
  const game = scores(15, 15, 15, -900, -900);
  expect(gameAccuracy(game, "white", "black")).toBe(100);
  expect(gameAccuracy(game, "white", "white")).toBeLessThan(25);
  expect(gameAccuracy(scores(0, 900), "black", "black")).toBeLessThan(15);
  expect(gameAccuracy(scores(0, 900), "black", "white")).toBeUndefined();
});

test("faults are graded by the chances lost, and a mate by the margin around it", () => {
  const grades = [40, 70, 120, 180].map((cp) => faultOf({ cp: 0 }, { cp }, "black"));
  expect(grades).toEqual([undefined, "inaccuracy", "mistake", "blunder"]);
  const [mates, mated] = [
    { cp: 1, mate: 2 },
    { cp: -1, mate: -2 },
  ];
  expect(faultOf({ cp: 0 }, mated, "white")).toBe("blunder");
  expect(faultOf({ cp: -1200 }, mated, "white")).toBe("inaccuracy");
  expect(faultOf(mates, { cp: 800 }, "white")).toBe("mistake");
  expect(faultOf(mates, mates, "white")).toBeUndefined();
});
