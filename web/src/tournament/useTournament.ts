import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { account } from "../account/session";
import type { Row, TournamentPage } from "../net/contract";
import { useFrames, useGet, usePolling } from "../net/hooks";
import { connection, send } from "../net/socket";
import type { Head, Me } from "../net/types";

export const PAGE_SIZE = 10;
const RETRY_MS = 2000;

const INVITED_RELOAD_MS = 5000;

/** Counts up when the reader has changed something that is in `details` and is not pushed. */
export const detailsChanged = signal(0);

export interface Tournament {
  /** Pushed whenever it changes. */
  head: Head;
  /** Loaded once, and again at the end: the link, the podium, and the organiser's secrets. */
  details?: TournamentPage;
  isOrganiser: boolean;
  me?: Me;
  /** One page of the standings, pushed. */
  standing?: { page: number; players: Row[] };
  turnTo: (page: number) => void;
}

/** Follows a tournament. A private one is `missing` to outsiders; `retry` once they are let in. */
export function useTournament(id: string) {
  const [head, setHead] = useState<Head>();
  const [standing, setStanding] = useState<Tournament["standing"]>();
  const [me, setMe] = useState<Me>();
  const [missing, setMissing] = useState(false);
  const [page, turnTo] = useState(1);
  const [tries, setTries] = useState(0);
  const retry = () => setTries((n) => n + 1);

  useFrames("tournament", (frame) => frame.tournament === id && setHead(frame));
  useFrames("standings", (frame) => frame.tournament === id && setStanding(frame));
  useFrames("me", (frame) => frame.tournament === id && setMe(frame));
  useFrames("error", ({ tournament, request, code }) => {
    if (tournament !== id) return;
    if (code === "noSuchTournament") {
      // Also sent unasked, to one who has left a private tournament or was removed from it.
      for (const forget of [setHead, setStanding, setMe]) forget(undefined);
      setMissing(true);
    } else if (request === "watch" && code === "tryAgain") setTimeout(retry, RETRY_MS);
    else if (request === "watch") setMissing(true);
  });

  useEffect(() => {
    send({ type: "watch", tournament: id, page, size: PAGE_SIZE });
  }, [id, page, tries, connection.value]);
  useLayoutEffect(() => () => void send({ type: "unwatch", tournament: id }), [id]);

  const versions = [
    head?.isFinished && head.nbRulings + 1,
    head?.winner?.name,
    head?.publishNames,
    account.value?.id,
  ];
  const [awaitsAnswers, setAwaitsAnswers] = useState(false);
  const round = usePolling(awaitsAnswers ? INVITED_RELOAD_MS : 0);
  const details = useGet<TournamentPage>(head && `/api/tournament/${id}`, [
    ...versions,
    round,
    detailsChanged.value,
  ]).data;
  useEffect(
    () => setAwaitsAnswers(Boolean(details?.organiser?.invited?.length && !details.isFinished)),
    [details],
  );
  const isOrganiser = details?.organiser !== undefined;
  const tournament: Tournament | undefined = head && {
    head,
    details,
    isOrganiser,
    me,
    standing,
    turnTo,
  };
  return { tournament, missing: missing && !head, retry };
}
