/** What the two players say to each other. Nobody else reads it. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { account } from "../account/session";
import { texts } from "../i18n/texts";
import { ReportButton } from "../moderation/ReportButton";
import type { GameChatMessage } from "../net/contract";
import { useFrames, useGet } from "../net/hooks";
import { post } from "../net/http";
import { gameChat } from "../shell/preferences";
import { Form } from "../ui/Form";
import { IconButton } from "../ui/Icon";

const t = texts({
  messages: ["Chat with your opponent", "Discussion avec votre adversaire"],
  message: ["Say a word to your opponent", "Un mot à votre adversaire"],
  send: ["Send", "Envoyer"],
  off: ["Turn the chat off", "Couper la discussion"],
  on: ["Turn the chat on", "Rétablir la discussion"],
});

interface Props {
  game: string;
  opponent: string;
  isInPlay: boolean;
}

export default function GameChat(props: Props) {
  if (account.value?.blocking?.includes(props.opponent.toLowerCase())) return null;
  if (gameChat.value === "on") return <Lines {...props} />;
  return (
    <button type="button" class="link" onClick={() => (gameChat.value = "on")}>
      {t.on}
    </button>
  );
}

function Lines({ game, opponent, isInPlay }: Props) {
  const { data, reload } = useGet<GameChatMessage[]>(`/api/board/game/${game}/chat`);
  const [lines, setLines] = useState<GameChatMessage[]>([]);
  useEffect(() => setLines(data ?? []), [data]);
  useFrames("chatLine", ({ game: id, room, username: user, text }) => {
    if (id !== game || room !== "player") return;
    // An answer still on its way may date from before this line.
    if (data) setLines((old) => [...old, { user, text }]);
    else reload();
  });
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines]);

  async function say(fields: object, form: HTMLFormElement) {
    await post(`/api/game/${game}/chat`, fields);
    form.reset();
  }

  return (
    <div class="game-chat">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={log} role="log" aria-label={t.messages} tabIndex={0}>
        {lines.map(({ user, text }, index) => (
          <p key={index}>
            <b>{user}</b> <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      {isInPlay && lines.some(({ user }) => user === opponent) && (
        <ReportButton class="link" name={opponent} game={game} />
      )}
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
        <IconButton name="close" label={t.off} onClick={() => (gameChat.value = "off")} />
      </Form>
    </div>
  );
}
