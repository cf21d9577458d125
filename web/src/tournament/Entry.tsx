/** Joining, pausing, and waiting for a game. A player is ready only while this is shown. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { askToSignIn } from "../account/SignIn";
import { gamesInPlay } from "../game/seating";
import { word } from "../i18n/texts";
import { useFrames, useServerNow } from "../net/hooks";
import { post, Refusal } from "../net/http";
import { connection, send } from "../net/socket";
import type { Frames } from "../net/types";
import { loadGamePage } from "../routes";
import { OwnTeamField } from "../teams/entry";
import { Action } from "../ui/Action";
import { Field, Form } from "../ui/Form";
import { lazy } from "../ui/Lazy";
import { t, waits } from "./text";
import type { Tournament } from "./useTournament";

const RETRY_MS = 1000;

const NotifyMe = lazy(() => import("../inbox/NotifyMe"));

/** Whether they joined. A visitor is first asked for a name. */
async function join(id: string, fields: object = {}): Promise<boolean> {
  if (!(await askToSignIn())) return false;
  await post(`/api/tournament/${id}/join`, fields);
  return true;
}

interface Props {
  tournament: Tournament;
  /** For a system that has questions for a newcomer, the entry code among them. */
  firstJoin?: () => unknown;
}

export function Entry({ tournament, firstJoin }: Props) {
  const { head, me, isOrganiser, details } = tournament;
  const isIn = Boolean(me?.entered && !me.withdraw);
  const wait = useReadiness(head.id, isIn && !me?.gameId && gamesInPlay.value.length === 0);
  const now = useServerNow(me?.mayResumeAt ? 250 : 0);
  const pauseLeft = Math.ceil(((me?.mayResumeAt ?? 0) - now) / 1000);
  const needsCode =
    head.conditions.password && !me?.entered && !me?.invited && !isOrganiser && !firstJoin;

  let status: string | undefined;
  if (me?.withdraw) status = waits.paused;
  else if (me?.gameId || (isIn && gamesInPlay.value.length > 0)) status = waits.playing;
  else if (isIn && !head.isStarted) status = waits.notStarted;
  else if (isIn && wait && !["notStarted", "paused", "playing"].includes(wait.reason)) {
    status = word(waits, wait.reason) ?? wait.text;
  } else if (isIn) status = waits.looking;

  let label = isIn ? (head.isStarted ? t.pause : t.leave) : me?.entered ? t.resume : t.join;
  if (pauseLeft > 0) label = t.resumeIn({ n: pauseLeft });
  const password = details?.organiser?.password;
  const act = () =>
    isIn ? post(`/api/tournament/${head.id}/withdraw`) : join(head.id, { password });

  return (
    <div class="entry">
      {needsCode ? (
        <CodeForm id={head.id} />
      ) : (
        <Action
          class={isIn ? "large" : "primary large"}
          run={(!me?.entered && firstJoin) || act}
          disabled={pauseLeft > 0}
        >
          {label}
        </Action>
      )}
      <div>
        <p role="status" class={isIn ? "waiting" : undefined}>
          {status}
        </p>
        {isIn && !head.isStarted && <NotifyMe />}
        {me?.rank && head.isStarted && (
          <p class="soft">{t.yourRank({ rank: me.rank, n: me.score ?? 0 })}</p>
        )}
      </div>
    </div>
  );
}

/** Tells the server that the reader is in the lobby. Gives its last reason for having no game. */
function useReadiness(id: string, isReady: boolean): Frames["waiting"] | undefined {
  const [wait, setWait] = useState<Frames["waiting"]>();
  const [tries, setTries] = useState(0);
  useFrames("waiting", (frame) => frame.tournament === id && setWait(frame));
  useFrames("error", ({ request, code }) => {
    if (request === "ready" && code === "tryAgain") setTimeout(() => setTries(tries + 1), RETRY_MS);
  });
  useLayoutEffect(() => {
    if (!isReady) return;
    setWait(undefined);
    send({ type: "ready", tournament: id });
    return () => void send({ type: "unready" });
  }, [id, isReady, tries, connection.value]);
  // The first-move countdown should not be spent on a download.
  useEffect(() => void (isReady && loadGamePage().catch(() => {})), [isReady]);
  return wait;
}

export function CodeField() {
  return (
    <Field
      name="password"
      label={t.code}
      required
      maxLength={100}
      autocomplete="off"
      autocapitalize="off"
    />
  );
}

export function CodeForm({ id, onJoined }: { id: string; onJoined?: () => void }) {
  const [needsTeam, setNeedsTeam] = useState(false);
  async function submit(fields: object) {
    try {
      if (await join(id, fields)) onJoined?.();
    } catch (refusal) {
      if ((refusal as Refusal).code === "teamMissing") setNeedsTeam(true);
      const isShut = ["wrongPassword", "noSuchTournament"].includes(
        (refusal as Refusal).code ?? "",
      );
      throw isShut ? new Refusal("", "wrongCode") : refusal;
    }
  }
  return (
    <Form class="inline code" submit={submit}>
      <CodeField />
      {needsTeam && <OwnTeamField />}
      <button type="submit" class="primary">
        {t.join}
      </button>
    </Form>
  );
}
