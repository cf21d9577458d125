import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { get, Refusal } from "./http";
import { connection, isLost, on, serverNow } from "./socket";
import type { Frames } from "./types";

/** Hears every frame of a type while the component is shown. */
export function useFrames<T extends keyof Frames>(type: T, handle: (frame: Frames[T]) => void) {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => on(type, (frame) => latest.current(frame)), [type]);
}

export interface Loaded<T> {
  data?: T;
  error?: unknown;
  reload: () => void;
}

/**
 * Loads again when `subject` or one of `versions` changes, and after a lost connection. The last
 * answer about the same subject stays meanwhile. An undefined subject loads nothing.
 */
export function useLoad<T>(
  subject: string | undefined,
  load: (subject: string) => Promise<T>,
  versions: unknown[] = [],
): Loaded<T> {
  const [answer, setAnswer] = useState<{ subject?: string; data?: T; error?: unknown }>({});
  const [round, setRound] = useState(0);
  const reconnections = Math.max(connection.value, 1);
  useEffect(() => {
    if (subject === undefined) return;
    let wanted = true;
    let retry = 0;
    load(subject).then(
      (data) => wanted && setAnswer({ subject, data }),
      (error) => {
        if (!wanted) return;
        setAnswer((old) => ({ ...(old.subject === subject ? old : {}), subject, error }));
        const passes = error instanceof Refusal && (error.status ?? 503) === 503;
        if (passes && !isLost.peek()) retry = setTimeout(() => setRound(round + 1), 2000);
      },
    );
    return () => {
      wanted = false;
      clearTimeout(retry);
    };
  }, [subject, round, reconnections, ...versions]);
  return { ...(answer.subject === subject ? answer : {}), reload: () => setRound((n) => n + 1) };
}

export function useGet<T>(path: string | undefined, versions: unknown[] = []): Loaded<T> {
  return useLoad(path, get<T>, versions);
}

/** Follows `value`, but changes at most once in `everyMs`. */
export function useThrottled<T>(value: T, everyMs: number): T {
  const [shown, setShown] = useState(value);
  const changedAt = useRef(-Infinity);
  useEffect(() => {
    if (value === shown) return;
    const show = () => {
      changedAt.current = performance.now();
      setShown(value);
    };
    const timer = setTimeout(show, Math.max(0, changedAt.current + everyMs - performance.now()));
    return () => clearTimeout(timer);
  }, [value]);
  return shown;
}

/** The server's time; renders again every `everyMs`, unless that is 0. */
export function useServerNow(everyMs = 250): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!everyMs) return;
    const timer = setInterval(() => setTicks((n) => n + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return serverNow();
}

/** Counts up while the page is looked at, to load again what the server does not push. 0 is never. */
export function usePolling(everyMs: number): number {
  const [round, setRound] = useState(0);
  useEffect(() => {
    if (!everyMs) return;
    const next = () => document.hidden || isLost.peek() || setRound((n) => n + 1);
    const timer = setInterval(next, everyMs);
    document.addEventListener("visibilitychange", next);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", next);
    };
  }, [everyMs]);
  return round;
}
