/** Starts, invitations, announcements and missed challenges, over whatever page is shown. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { gamesInPlay } from "../game/seating";
import { dateTime, timeOfDay } from "../i18n/format";
import type { Notice } from "../net/contract";
import { useFrames, useServerNow } from "../net/hooks";
import { remove } from "../net/http";
import { connection, send } from "../net/socket";
import { call } from "../shell/attention";
import { path, useUrgentTitle } from "../shell/navigation";
import { complain } from "../shell/notices";
import { remembered } from "../shell/preferences";
import { IconButton } from "../ui/Icon";
import { Linked } from "../ui/Linked";
import { t } from "./text";

const SOON_MS = 5 * 60_000;
const SHOWN = 2;
const REMEMBERED = 40;

/** Those that this browser has rung for, and the calls that were put aside in it. */
const rung = remembered<string>("rung", "");
const dismissed = remembered<string>("dismissed", "");

/** A start that is put off is news again. */
const keyOf = ({ id, at }: Notice) => `${id}@${at}`;
const isIn = (list: typeof rung, notice: Notice) => list.value.split(" ").includes(keyOf(notice));

function add(list: typeof rung, notice: Notice): void {
  list.value = [...list.peek().split(" "), keyOf(notice)].slice(-REMEMBERED).join(" ");
}

function describe({ kind, title = "", by = "", text = "", at, bot }: Notice): string {
  if (bot) return t.botInvitation({ title, by, bot });
  return t[kind]({ title, by, text, time: timeOfDay(at), date: dateTime(at) });
}

function pathOf({ tournament, by, bot }: Notice): string {
  // The home page is where an owner answers for a bot.
  if (bot) return "/";
  return tournament ? `/tournament/${tournament}` : `/@/${by}`;
}

/** The server keeps these until they are dismissed. The others end with what they are about. */
const isMessage = ({ kind }: Notice) => kind === "announcement" || kind === "missedChallenge";
const isStart = ({ kind }: Notice) => kind === "started" || kind === "startsSoon";

export default function Notices() {
  const [all, setAll] = useState<Notice[]>([]);
  useFrames("notices", ({ notices }) => setAll(notices));
  useLayoutEffect(() => void send({ type: "notices" }), [connection.value]);
  const now = useServerNow(all.some(({ kind }) => kind === "startsSoon") ? 1000 : 0);

  const isPlaying = gamesInPlay.value.length > 0;
  const due = all.filter(
    (notice) =>
      !isIn(dismissed, notice) &&
      (notice.kind !== "startsSoon" || notice.at - now <= SOON_MS) &&
      (!isPlaying || isStart(notice)),
  );
  const isOnThePage = (notice: Notice) =>
    !isMessage(notice) &&
    (path.value === pathOf(notice) || (notice.kind === "invitation" && path.value === "/"));
  const shown = due.filter((notice) => !isOnThePage(notice)).slice(0, SHOWN);
  useUrgentTitle("notices", !isPlaying && shown[0] ? describe(shown[0]) : undefined);
  useEffect(() => {
    const news = due.filter((notice) => !isIn(rung, notice));
    for (const notice of news) add(rung, notice);
    const first = news.find((notice) => !isOnThePage(notice) || !document.hasFocus());
    if (first) call(describe(first), pathOf(first), first.kind === "started" ? "start" : "notice");
  }, [due.map(keyOf).join()]);

  function dismiss(notice: Notice) {
    if (isMessage(notice)) remove(`/api/account/notices/${notice.id}`).catch(complain);
    else add(dismissed, notice);
  }

  return (
    <>
      {shown.map((notice) => (
        <div key={notice.id} class="note row banner">
          <b>{notice.text ? <Linked text={describe(notice)} /> : describe(notice)}</b>
          {!isPlaying && path.value !== pathOf(notice) && (
            <a class={`button ${isStart(notice) ? "primary" : ""}`} href={pathOf(notice)}>
              {notice.kind === "started" ? t.play : isStart(notice) ? t.go : t.see}
            </a>
          )}
          <IconButton name="close" label={t.dismiss} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </>
  );
}
