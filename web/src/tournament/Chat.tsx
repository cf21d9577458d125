import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { askToSignIn } from "../account/SignIn";
import { account, isMe } from "../account/session";
import { texts } from "../i18n/texts";
import { ReportButton } from "../moderation/ReportButton";
import type { ChatHistory, ChatMessage } from "../net/contract";
import { useFrames, useGet } from "../net/hooks";
import { post } from "../net/http";
import { site } from "../site/site";
import { Action } from "../ui/Action";
import { Form } from "../ui/Form";
import type { Tournament } from "./useTournament";

const t = texts({
  chat: ["Chat", "Discussion"],
  forMembers: [
    "Only the team’s members may write.",
    "Seuls les membres de l’équipe peuvent écrire.",
  ],
  forLeaders: [
    "Only the team’s leaders may write.",
    "Seuls les responsables de l’équipe peuvent écrire.",
  ],
  messages: ["Messages", "Messages"],
  message: ["Say something kind", "Dites un mot aimable"],
  send: ["Send", "Envoyer"],
  mute: ["Mute", "Faire taire"],
  unmute: ["Unmute {name}", "Rendre la parole à {name}"],
});

const KEPT = 200;

export function Chat({ tournament: { head, isOrganiser } }: { tournament: Tournament }) {
  const api = `/api/tournament/${head.id}`;
  const { data, reload } = useGet<ChatHistory>(`${api}/chat`);
  const [pushed, setPushed] = useState<ChatMessage[]>([]);
  const [muted, setMuted] = useState<string[]>([]);
  useEffect(() => setMuted(data?.muted ?? []), [data]);
  useFrames(
    "chat",
    (line) => line.tournament === head.id && setPushed((old) => [...old, line].slice(-KEPT)),
  );
  useFrames("mute", (frame) => {
    if (frame.tournament !== head.id) return;
    if (frame.byModerator) setPushed((old) => old.filter(({ name }) => name !== frame.name));
    else if (frame.muted) setMuted((old) => [...new Set([...old, frame.name])]);
    // An answer still on its way may date from before this.
    if (frame.byModerator || !frame.muted || !data) reload();
  });
  const byId = new Map([...(data?.lines ?? []), ...pushed].map((line) => [line.id, line]));
  const silenced = new Set(
    [...muted, ...(account.value?.blocking ?? [])].map((name) => name.toLowerCase()),
  );
  const lines = [...byId.values()].filter(({ name }) => !silenced.has(name.toLowerCase()));

  const log = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines.at(-1)?.id]);

  const mute = (name: string, muted: boolean) => () =>
    post(`${api}/player/${name}/mute`, { muted });
  async function say(fields: object, form: HTMLFormElement) {
    if (!(await askToSignIn())) return;
    await post(`${api}/chat`, fields);
    form.reset();
  }

  const mayMute = isOrganiser || account.value?.moderator;
  const mayChat = site.value.may.chat;
  if (!mayChat && lines.length === 0) return null;
  return (
    <section class="card stack chat">
      <h2>{t.chat}</h2>
      {head.chatFor && head.chatFor !== "everyone" && (
        <small>{head.chatFor === "leaders" ? t.forLeaders : t.forMembers}</small>
      )}
      <div
        ref={log}
        role="log"
        aria-label={t.messages}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: box }) => {
          isAtEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
        }}
      >
        {lines.map(({ id, name, text }) => (
          <p key={id}>
            <a class="plain" href={`/@/${name}`}>
              <b>{name}</b>
            </a>{" "}
            <bdi>{text}</bdi>{" "}
            {account.value && !mayMute && (
              <ReportButton class="link" name={name} tournament={head.id} />
            )}
            {mayMute && !isMe(name) && (
              <Action class="link" run={mute(name, true)}>
                {t.mute}
              </Action>
            )}
          </p>
        ))}
        {mayMute &&
          muted.map((name) => (
            <Action key={name} class="link" run={mute(name, false)}>
              {t.unmute({ name })}
            </Action>
          ))}
      </div>
      {mayChat && (
        <Form class="inline" submit={say}>
          <input
            name="text"
            aria-label={t.message}
            placeholder={t.message}
            maxLength={280}
            autocomplete="off"
            required
          />
          <button type="submit">{t.send}</button>
        </Form>
      )}
    </section>
  );
}
