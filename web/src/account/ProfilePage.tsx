import { useState } from "preact/hooks";
import { sides } from "../board/speech";
import { ChallengeButton } from "../challenge/ChallengeButton";
import { howItEnded, scoreline } from "../game/text";
import { dateTime, signed, speeds, timeControl } from "../i18n/format";
import Report, { Block } from "../moderation/Report";
import type { Color, ExportedGame, FullProfile } from "../net/contract";
import { useGet, useLoad } from "../net/hooks";
import { getLines, type Refusal } from "../net/http";
import { History } from "../ratings/History";
import { Honours } from "../ratings/Honours";
import { useTitle } from "../shell/navigation";
import { site } from "../site/site";
import { startName } from "../starts/text";
import { Empty, Pending } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/Lazy";
import { PlayerName } from "../ui/PlayerName";
import { account, isMe } from "./session";
import { Trust } from "./Trust";
import { t } from "./text";

const Dossier = lazy(() => import("../moderation/Dossier"));

const GAMES_AT_ONCE = 20;

export default function ProfilePage({ id }: { id: string }) {
  const { data, error, reload } = useGet<FullProfile>(`/api/user/${id}`);
  if ((error as Refusal)?.status === 404) return <Empty title={t.noSuchUser} />;
  return data ? <Portrait user={data} reload={reload} /> : <Pending error={error} />;
}

function Portrait({ user, reload }: { user: FullProfile; reload: () => void }) {
  useTitle(user.username);
  return (
    <div class="stack narrow">
      <div>
        <div class="spread">
          <h1>
            <PlayerName player={{ name: user.username, title: user.title }} />
          </h1>
          {!isMe(user.username) && !user.house && !user.disabled && site.value.may.challenge && (
            <ChallengeButton name={user.username} />
          )}
        </div>
        <p class="soft">{t.since({ date: dateTime(user.createdAt) })}</p>
        <Trust user={user} reload={reload} />
        {user.owner && (
          <p class="soft">
            {t.owner} <a href={`/@/${user.owner}`}>{user.owner}</a>
          </p>
        )}
      </div>
      {user.disabled && <p class="note">{t.closed}</p>}
      {account.value && !isMe(user.username) && !user.house && (
        <div class="row">
          <Report name={user.username} />
          <Block name={user.username} />
        </div>
      )}
      {account.value?.moderator && !user.house && (
        <Dossier name={user.username} onChange={reload} />
      )}
      <section class="card stack">
        <h2>{t.ratings}</h2>
        <dl class="figures">
          {Object.entries(speeds).map(([speed, label]) => {
            const perf = user.perfs[speed];
            return (
              <div key={speed}>
                <dt class="eyebrow">{label}</dt>
                <dd>
                  {perf ? `${perf.rating}${perf.prov ? "?" : ""}` : "–"}
                  <small>{t.gameCount({ n: perf?.games ?? 0 })}</small>
                </dd>
              </div>
            );
          })}
        </dl>
      </section>
      <History user={user} reload={reload} />
      <Honours user={user.id} />
      <section class="card stack">
        <div class="spread">
          <h2>{t.games}</h2>
          <a class="button" href={`/api/games/user/${user.id}`} download={`${user.id}.pgn`}>
            <Icon name="download" /> PGN
          </a>
        </div>
        {user.count && <p class="soft">{t.record(user.count)}</p>}
        <Games user={user.id} />
      </section>
    </div>
  );
}

/** One batch of games, and then the next if it is asked for. */
function Games({ user, until }: { user: string; until?: number }) {
  const path = `/api/games/user/${user}?max=${GAMES_AT_ONCE}&moves=false${until ? `&until=${until}` : ""}`;
  const { data, error } = useLoad(path, getLines<ExportedGame>);
  const [wantsMore, setWantsMore] = useState(false);
  if (!data) return <Pending error={error} />;
  if (data.length === 0) return until ? null : <p class="soft">{t.noGames}</p>;
  const oldest = data[GAMES_AT_ONCE - 1];
  return (
    <>
      <ul class="list">
        {data.map((game) => (
          <GameLine
            key={game.id}
            game={game}
            color={game.players.white.user.id === user ? "white" : "black"}
          />
        ))}
      </ul>
      {oldest && wantsMore && <Games user={user} until={oldest.createdAt - 1} />}
      {oldest && !wantsMore && (
        <button type="button" onClick={() => setWantsMore(true)}>
          {t.older}
        </button>
      )}
    </>
  );
}

function GameLine({ game, color }: { game: ExportedGame; color: Color }) {
  const opponent = game.players[color === "white" ? "black" : "white"];
  const { ratingDiff } = game.players[color];
  return (
    <li>
      <a class="plain spread" href={`/game/${game.id}`}>
        <span class={`side ${color}`} role="img" aria-label={sides[color]} />
        <span class="against">
          <PlayerName player={{ ...opponent.user, rating: opponent.rating }} />
          <small>
            {[
              timeControl(game.clock),
              startName({ variant: game.variant }),
              howItEnded({ ...game, moves: undefined }),
              dateTime(game.createdAt),
            ]
              .filter(Boolean)
              .join(" · ")}
          </small>
        </span>
        {ratingDiff !== undefined && <small>{signed(ratingDiff)}</small>}
        <b class={game.winner && (game.winner === color ? "good" : "bad")}>{scoreline(game)}</b>
      </a>
    </li>
  );
}
