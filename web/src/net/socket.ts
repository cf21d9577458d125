/** The page's one socket: it notices silence, connects again, and knows the server's time. */

import { signal } from "@preact/signals";
import type { ClientFrame } from "./contract";
import type { Frames } from "./types";

/** With the usual second between pings, this keeps the warning within 3 s of a silent loss. */
const WARN_AFTER_MS = 1400;
const GIVE_UP_AFTER_MS = 3000;
const LONGEST_RETRY_MS = 2000;
const LONGEST_HANDSHAKE_MS = 10_000;

const SENT_AWAY = 1008;

/** Counts the times that the server has ended a socket for who is on it. */
export const dismissals = signal(0);
export const isLost = signal(false);
/** Counts connections. The server forgets a socket's requests, so repeat them when it changes. */
export const connection = signal(0);

const handlers = new Map<string, Set<(frame: never) => void>>();
let socket: WebSocket | undefined;
let failures = 0;
let pingedAt: number | undefined;
let nextPing = 0;
let warning = 0;
let retry = 0;
let best = { tripMs: Infinity, offsetMs: 0 };

/** Milliseconds since 1970 on the server, whatever this device's clock says. */
export function serverNow(): number {
  return Date.now() + best.offsetMs;
}

/** Whether the frame left. */
export function send(frame: ClientFrame): boolean {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(frame));
  return true;
}

/** Returns the way to stop listening. */
export function on<T extends keyof Frames>(type: T, handle: (frame: Frames[T]) => void) {
  const all = handlers.get(type) ?? new Set();
  handlers.set(type, all.add(handle));
  return () => void all.delete(handle);
}

/** Replaces any open socket, as is needed once the session cookie has changed. */
export function connect(): void {
  disconnect();
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
  expectAnswer(Math.min(GIVE_UP_AFTER_MS + 1000 * failures, LONGEST_HANDSHAKE_MS));
  socket.onopen = () => {
    ping();
    connection.value++;
  };
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => {
    if (code === SENT_AWAY) dismissals.value++;
    lose();
  };
}

function hear(frame: { type: string }): void {
  failures = 0;
  isLost.value = false;
  if (frame.type === "pong") measure(frame as unknown as Frames["pong"]);
  else if (pingedAt !== undefined) expectAnswer(GIVE_UP_AFTER_MS);
  for (const handle of [...(handlers.get(frame.type) ?? [])]) handle(frame as never);
}

function ping(): void {
  pingedAt = performance.now();
  send({ type: "ping" });
  expectAnswer(GIVE_UP_AFTER_MS);
}

function measure({ id, now, againMs }: Frames["pong"]): void {
  send({ type: "echo", id });
  const tripMs = performance.now() - (pingedAt ?? 0);
  const offsetMs = now + tripMs / 2 - Date.now();
  // The quickest trip gives the truest offset, until this device's clock drifts or is set.
  if (tripMs <= best.tripMs || Math.abs(offsetMs - best.offsetMs) > tripMs + best.tripMs) {
    best = { tripMs, offsetMs };
  }
  stopTimers();
  nextPing = setTimeout(ping, againMs);
}

function expectAnswer(withinMs: number): void {
  clearTimeout(warning);
  clearTimeout(retry);
  warning = setTimeout(() => (isLost.value = true), WARN_AFTER_MS);
  retry = setTimeout(lose, withinMs);
}

function lose(): void {
  disconnect();
  isLost.value = true;
  // Spread out, so that a restarted server does not meet every client at once.
  const waitMs = Math.min(100 * 2 ** failures++, LONGEST_RETRY_MS);
  retry = setTimeout(connect, waitMs * (0.5 + Math.random() / 2));
}

function stopTimers(): void {
  pingedAt = undefined;
  for (const timer of [nextPing, warning, retry]) clearTimeout(timer);
}

/** Until the next `connect`. */
export function disconnect(): void {
  stopTimers();
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
}

addEventListener("online", () => isLost.value && connect());
