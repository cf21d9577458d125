import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Move, MoveQueue, RESEND_MS, USUAL_TRIP_MS } from "../src/game/MoveQueue";

const BEFORE = ["e2e4", "e7e5"];
const MOVE = { uci: "g1f3", ply: 3, thinkMs: 800 };

function queueOf({ isOnline = true, game = "game" } = {}) {
  const send = vi.fn((_: Move) => isOnline);
  return { queue: new MoveQueue(game, send), send };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  sessionStorage.clear();
});

test("a move that is confirmed promptly is sent once and never called unsent", () => {
  const { queue, send } = queueOf();
  queue.push(MOVE);
  vi.advanceTimersByTime(USUAL_TRIP_MS - 1);
  expect(queue.isUnsent).toBe(false);
  expect(queue.settle([...BEFORE, MOVE.uci], true)).toBeUndefined();
  vi.advanceTimersByTime(10 * RESEND_MS);
  expect([queue.waiting.value, send.mock.calls]).toEqual([undefined, [[MOVE]]]);
});

test("a move with no answer becomes unsent, and goes again unchanged each second", () => {
  const { queue, send } = queueOf();
  queue.push(MOVE);
  vi.advanceTimersByTime(USUAL_TRIP_MS);
  expect(queue.isUnsent).toBe(true);
  vi.advanceTimersByTime(2 * RESEND_MS);
  expect(send.mock.calls).toEqual([[MOVE], [MOVE], [MOVE]]);
});

test("a move made offline is unsent at once", () => {
  const { queue } = queueOf({ isOnline: false });
  queue.push(MOVE);
  expect(queue.isUnsent).toBe(true);
});

test("a second move does not replace one that waits, and neither does other news", () => {
  const { queue } = queueOf();
  queue.push(MOVE);
  queue.push({ ...MOVE, uci: "b1c3" });
  queue.settle(BEFORE, true);
  expect(queue.waiting.value).toMatchObject(MOVE);
});

test("a waiting move outlives a reload, in its own game only", () => {
  queueOf({ isOnline: false }).queue.push(MOVE);
  const [same, other] = [queueOf(), queueOf({ game: "other" })];
  for (const { queue } of [same, other]) {
    queue.restore();
    queue.settle(BEFORE, true);
    queue.flush();
  }
  expect([same.send.mock.calls, other.send.mock.calls]).toEqual([[[MOVE]], []]);
});

test("a confirmed move is gone after a reload", () => {
  const { queue } = queueOf();
  queue.push(MOVE);
  queue.settle([...BEFORE, MOVE.uci], true);
  queue.restore();
  expect(queue.waiting.value).toBeUndefined();
});

test.each([
  ["the game ended without it", BEFORE, false, MOVE],
  ["another was played from another device", [...BEFORE, "b1c3"], true, MOVE],
  ["only its answer was lost", [...BEFORE, MOVE.uci, "b8c6"], true, undefined],
])("an unsent move is reported as lost or not when %s", (_, moves, isInPlay, lost) => {
  const { queue } = queueOf({ isOnline: false });
  queue.push(MOVE);
  expect(queue.settle(moves, isInPlay)).toEqual(lost);
  expect(queue.waiting.value).toBeUndefined();
});
