import { useEffect, useState } from "preact/hooks";
import { holdOpen, type Refusal } from "../net/http";
import { serverNow } from "../net/socket";
import { loadGamePage } from "../routes";
import { complain } from "../shell/notices";

/** As `/api/board/seek` takes them. */
export interface Terms {
  time: number;
  increment: number;
  rated: boolean;
  variant?: string;
}

const RETRY_MS = 1500;

/** A seek stands while its request is open: until it is changed, or the page is left for the game. */
export function useSeek(): [(Terms & { since: number }) | undefined, (terms?: Terms) => void] {
  const [seek, setSeek] = useState<Terms & { since: number }>();
  useEffect(() => {
    if (!seek) return;
    const { since: _, ...terms } = seek;
    const stop = new AbortController();
    let retry = 0;
    async function stand() {
      const refusal: Refusal | undefined = await holdOpen(
        "/api/board/seek",
        terms,
        stop.signal,
      ).then(
        () => undefined,
        (error) => error,
      );
      if (stop.signal.aborted) return;
      // With no game and no refusal, the connection was cut.
      if ((refusal?.status ?? 503) >= 500) retry = setTimeout(stand, RETRY_MS);
      else {
        setSeek(undefined);
        complain(refusal);
      }
    }
    stand();
    // The first-move countdown should not be spent on a download.
    loadGamePage().catch(() => {});
    return () => {
      stop.abort();
      clearTimeout(retry);
    };
  }, [seek]);
  return [seek, (terms) => setSeek(terms && { ...terms, since: serverNow() })];
}
