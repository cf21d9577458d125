/** Press a clock, and play whoever has pressed the same. */
import "./pool.css";
import { askToSignIn } from "../account/SignIn";
import { account } from "../account/session";
import { ChallengeButton } from "../challenge/ChallengeButton";
import { speeds, timeControl } from "../i18n/format";
import { texts } from "../i18n/texts";
import type { LobbyPage, Sought } from "../net/contract";
import { useGet, usePolling, useServerNow } from "../net/hooks";
import { post } from "../net/http";
import { remembered } from "../shell/preferences";
import { Action } from "../ui/Action";
import { Check } from "../ui/Form";
import { type Terms, useSeek } from "./useSeek";

const t = texts({
  title: ["Play a game", "Jouer une partie"],
  rated: ["Rated games", "Parties classées"],
  isRated: ["rated", "classée"],
  isCasual: ["casual", "amicale"],
  online: ["{n} {n:person|people} online", "{n} {n:personne|personnes} en ligne"],
  playing: ["playing", "en partie"],
  waiting: ["{n} {n:player waits|players wait}:", "{n} {n:joueur attend|joueurs attendent} :"],
  looking: [
    "Looking for an opponent: {terms}. Stay on this page.",
    "Recherche d’un adversaire : {terms}. Restez sur cette page.",
  ],
  nobody: ["Nobody has come yet.", "Personne n’est encore venu."],
  bot: ["Play a house bot", "Jouer contre un robot maison"],
  cancel: ["Stop looking", "Arrêter la recherche"],
});

const CLOCKS = [
  [1, 0, "bullet"],
  [3, 0, "blitz"],
  [3, 2, "blitz"],
  [5, 3, "blitz"],
  [10, 0, "rapid"],
  [15, 10, "rapid"],
] as const;
const RELOAD_MS = 5000;
const BOT_AFTER_MS = 8000;

const wantsRated = remembered<"on" | "off">("rated", "off");

const clockOf = ({ time, increment }: Terms) => timeControl({ initial: time * 60, increment });

function describe(terms: Terms): string {
  const variant = terms.variant ? ` ${speeds.chess960}` : "";
  return `${clockOf(terms)}${variant}, ${terms.rated ? t.isRated : t.isCasual}`;
}

function termsOf({ clock, rated, chess960 }: Sought): Terms {
  const variant = chess960 ? "chess960" : undefined;
  return { time: clock.initial / 60, increment: clock.increment, rated, variant };
}

export function QuickPairing() {
  const lobby = useGet<LobbyPage>("/api/pool", [usePolling(RELOAD_MS), account.value?.id]).data;
  const [seek, setSeek] = useSeek();
  const now = useServerNow(seek ? 1000 : 0);
  const rated = wantsRated.value === "on";
  const isSought = (terms: Terms) => seek !== undefined && describe(seek) === describe(terms);
  const press = (terms: Terms) => async () =>
    setSeek(!isSought(terms) && (await askToSignIn()) ? terms : undefined);
  const isLonely = seek && (now - seek.since > BOT_AFTER_MS || lobby?.online.length === 0);

  function setRated(isOn: boolean) {
    wantsRated.value = isOn ? "on" : "off";
    if (seek) setSeek({ ...seek, rated: isOn });
  }

  async function playBot({ time, increment, variant }: Terms) {
    setSeek();
    await post("/api/pool/house-bot", { time, increment, variant });
  }

  return (
    <section class="card stack pool">
      <div class="spread">
        <h2>{t.title}</h2>
        <Check name="rated" label={t.rated} checked={rated} onChange={setRated} />
      </div>
      <div class="clocks">
        {CLOCKS.map(([time, increment, speed]) => {
          const terms = { time, increment, rated };
          return (
            <button
              key={clockOf(terms)}
              type="button"
              class={isSought(terms) ? "primary" : undefined}
              aria-pressed={isSought(terms)}
              onClick={press(terms)}
            >
              <b>{clockOf(terms)}</b> {speeds[speed]}
            </button>
          );
        })}
      </div>
      <p role="status">
        {seek && <b>{t.looking({ terms: describe(seek) })}</b>} {isLonely && t.nobody}
      </p>
      {seek && (
        <div class="row">
          <button type="button" onClick={() => setSeek()}>
            {t.cancel}
          </button>
          {isLonely && <Action run={() => playBot(seek)}>{t.bot}</Action>}
        </div>
      )}
      {lobby?.pools.map((pool) => (
        <p key={describe(termsOf(pool))} class="row">
          {t.waiting({ n: pool.players })}
          <button type="button" disabled={isSought(termsOf(pool))} onClick={press(termsOf(pool))}>
            {describe(termsOf(pool))}
          </button>
        </p>
      ))}
      <div class="row about-now">
        <p class="row">
          {lobby && <span class="soft">{t.online({ n: lobby.nbOnline })}</span>}
          {lobby?.online.map(({ name, playing }) => (
            <a key={name} class="chip plain" href={`/@/${name}`}>
              {name} {playing && `(${t.playing})`}
            </a>
          ))}
        </p>
        <ChallengeButton />
      </div>
    </section>
  );
}
