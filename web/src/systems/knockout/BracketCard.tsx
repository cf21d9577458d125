import { useMemo, useState } from "preact/hooks";
import { account } from "../../account/session";
import { FixtureList } from "../../arbiter/FixtureList";
import { dateTime } from "../../i18n/format";
import { word } from "../../i18n/texts";
import type { Bracket, CupPlayer } from "../../net/contract";
import type { Head } from "../../net/types";
import { Door } from "../../organise/Door";
import type { Tournament } from "../../tournament/useTournament";
import { Dialog } from "../../ui/Dialog";
import { Pending } from "../../ui/Empty";
import { Icon } from "../../ui/Icon";
import { Fill } from "./Fill";
import { has, type Players, title, versus } from "./MatchCard";
import { focusMatch, Tree } from "./Tree";
import { adjustments, roundName, t } from "./text";
import { useBracket } from "./useBracket";

const PROJECTED_ROUNDS = 3;

function usePlayers(bracket: Bracket | undefined): Players {
  return useMemo(() => new Map(bracket?.players.map((player) => [player.name, player])), [bracket]);
}

export function BracketCard({ tournament }: { tournament: Tournament }) {
  const { head, isOrganiser } = tournament;
  const { data: bracket, error } = useBracket(head);
  const players = usePlayers(bracket);
  const [chosen, setFirst] = useState(1);
  const [opened, setOpened] = useState<string>();
  const [isEntering, setEntering] = useState(false);
  if (!bracket) return <Pending error={error} />;
  if (head.cancelled) return null;
  if (head.isFinished && bracket.preview) return <p class="note">{t.calledOff}</p>;

  const { rounds, thirdPlace, superseded = [] } = bracket;
  const first = chosen <= rounds.length ? chosen : 1;
  const matches = [
    ...rounds.flatMap((round) => round.matches),
    ...(thirdPlace ? [thirdPlace] : []),
  ];
  const mine = matches.filter((match) => has(match, account.value?.username)).at(-1);
  const match = matches.find(({ id }) => id === opened);
  const toPlay = matches.flatMap(({ games = [] }) => games.filter((game) => !game.result));

  function findMine(id: string) {
    setFirst(Math.min(first, Number.parseInt(id, 10) || first));
    requestAnimationFrame(() => focusMatch(id));
  }

  return (
    <>
      {head.overTheBoard && toPlay.length > 0 && (
        <section class="card stack to-play">
          <h2>{t.toPlay}</h2>
          <FixtureList tournament={tournament} fixtures={toPlay} />
        </section>
      )}
      <section class="card stack bracket">
        <div class="row">
          <div class="about-bracket">
            <h2>{bracket.preview ? t.preview : t.bracket}</h2>
            <p class="soft">{summary(bracket)}</p>
          </div>
          <div class="row tools">
            {isOrganiser && bracket.preview && (
              <>
                <button type="button" onClick={() => setEntering(true)}>
                  {t.enterPlayers}
                </button>
                <Fill head={head} />
              </>
            )}
            {rounds.length > 2 && (
              <FirstRound count={rounds.length} first={first} choose={setFirst} />
            )}
            {mine && (
              <button type="button" onClick={() => findMine(mine.id)}>
                <Icon name="target" /> {t.findMe}
              </button>
            )}
            {rounds.length > 0 && (
              <button type="button" class="wide-only" onClick={() => window.print()}>
                {t.print}
              </button>
            )}
          </div>
        </div>
        <Notes head={head} bracket={bracket} />
        {rounds.length > 0 && (
          <Tree
            bracket={bracket}
            players={players}
            first={first}
            champion={head.winner?.name}
            open={setOpened}
          />
        )}
        {superseded.length > 0 && (
          <details>
            <summary>{t.superseded}</summary>
            <FixtureList tournament={tournament} fixtures={superseded} />
          </details>
        )}
      </section>
      {isEntering && bracket.preview && (
        <Dialog title={t.enterPlayers} onClose={() => setEntering(false)}>
          <Door tournament={head.id} players={bracket.players} />
          <p class="soft" role="status">
            {t.entered({ n: bracket.players.length })}
          </p>
        </Dialog>
      )}
      {match && (
        <Dialog title={title(match)} onClose={() => setOpened(undefined)}>
          {match.games?.length ? (
            <FixtureList tournament={tournament} fixtures={match.games} />
          ) : (
            <p>
              {versus(match, players)}. <span class="soft">{t.noGames}</span>
            </p>
          )}
        </Dialog>
      )}
    </>
  );
}

/** The rounds in play, or the last few, with nothing to touch. */
export function ProjectedBracket({ head }: { head: Head }) {
  const bracket = useBracket(head).data;
  const players = usePlayers(bracket);
  if (!bracket) return null;
  const first = Math.max(
    1,
    Math.min(head.round ?? 1, bracket.rounds.length - PROJECTED_ROUNDS + 1),
  );
  return (
    <section class="card bracket">
      <Tree bracket={bracket} players={players} first={first} champion={head.winner?.name} />
    </section>
  );
}

function summary({ players, rounds, byes = 0, draw, drawnAt }: Bracket): string {
  if (rounds.length === 0) return t.noBracket;
  const figures = t.summary({ players: players.length, rounds: rounds.length, byes });
  return drawnAt && draw !== "seed"
    ? `${figures} · ${t.drawnAt({ when: dateTime(drawnAt) })}`
    : figures;
}

function FirstRound(props: { count: number; first: number; choose: (round: number) => void }) {
  const { count, first, choose } = props;
  return (
    <label class="row">
      <span class="soft">{t.showFrom}</span>
      <select value={first} onChange={(event) => choose(Number(event.currentTarget.value))}>
        {Array.from({ length: count }, (_, index) => index + 1).map((round) => (
          <option key={round} value={round}>
            {roundName(round, count)}
          </option>
        ))}
      </select>
    </label>
  );
}

function Notes({ head, bracket }: { head: Head; bracket: Bracket }) {
  const { preview, players, notEntered } = bracket;
  const changes = bracket.adjustments?.map(({ code, text }) => word(adjustments, code) ?? text);
  if (!preview) {
    if (head.isFinished && !bracket.rounds.at(-1)?.matches[0]?.winner)
      return <p class="note">{t.abandoned}</p>;
    return changes?.length ? <p class="soft">{changes.join(" ")}</p> : null;
  }
  const groups = new Map<string, CupPlayer[]>();
  for (const player of bracket.draw === "seed" ? [] : players.filter((p) => p.entersRound > 1)) {
    const label = player.bye ? t.withByes : t.prequalifiedIn({ n: player.entersRound });
    groups.set(label, [...(groups.get(label) ?? []), player]);
  }
  return (
    <>
      {changes?.length ? <p class="note">{changes.join(" ")}</p> : null}
      {notEntered.length > 0 && (
        <p class="note">{t.notEntered({ names: notEntered.join(", ") })}</p>
      )}
      {[...groups].map(([label, group]) => (
        <p key={label}>
          <b>{label}</b> {group.map((player) => player.displayName ?? player.name).join(", ")}
        </p>
      ))}
      {players.length > 0 && bracket.draw !== "seed" && <p class="soft">{t.lotToCome}</p>}
    </>
  );
}
