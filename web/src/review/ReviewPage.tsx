import "./review.css";
import { useEffect, useState } from "preact/hooks";
import { DisqualifyButton } from "../arbiter/DisqualifyButton";
import { number } from "../i18n/format";
import type { Review, ReviewedGames, ReviewedMove, ReviewedPlayer } from "../net/contract";
import { useGet, usePolling } from "../net/hooks";
import { post } from "../net/http";
import { useTitle } from "../shell/navigation";
import { useTournament } from "../tournament/useTournament";
import { Action } from "../ui/Action";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Empty";
import { t } from "./text";

const FIGURES = ["accuracy", "agreement", "timeSpread", "leftTab"] as const;
type Figure = (typeof FIGURES)[number];
/** In standard deviations. */
const STANDS_OUT = 2;
const SHOWN_PLAYERS = 100;

const round = (value: number, digits = 0) => number(Number(value.toFixed(digits)));
const shown = (figure: Figure, value: number) =>
  figure === "timeSpread" ? round(value, 2) : `${round(value)}\u202f%`;

export default function ReviewPage({ id }: { id: string }) {
  const { tournament } = useTournament(id);
  const path = `/api/tournament/${id}/review`;
  const [isRunning, setRunning] = useState(false);
  const versions = [usePolling(isRunning ? 2000 : 0), tournament?.head.nbRulings];
  const { data: review, error, reload } = useGet<Review>(path, versions);
  const [opened, open] = useState<[string, Figure]>();
  useEffect(
    () => setRunning(Boolean(review?.isStarted && !review.isDone && !review.hasFailed)),
    [review],
  );
  const title = t.title({ name: tournament?.head.fullName ?? "…" });
  useTitle(title);
  if (!review) return <Pending error={error} />;
  return (
    <div class="stack review">
      <section class="card stack">
        <h1>
          <a class="plain" href={`/tournament/${id}`}>
            {title}
          </a>
        </h1>
        <p class="soft">{t.what}</p>
        {review.isStarted && (
          <label>
            <span role="status">
              {t.progress({ done: review.nbReviewed, n: review.nbGames })}{" "}
              {review.hasFailed && t.failed}
            </span>
            <progress value={review.nbReviewed} max={review.nbGames || 1} />
          </label>
        )}
        {!isRunning && review.nbReviewed < review.nbGames && (
          <div class="row">
            <Action class="primary" run={() => post(path).then(reload)}>
              {review.isStarted ? t.goOn : t.start}
            </Action>
          </div>
        )}
      </section>
      {review.players.length > 0 && (
        <section class="card stack">
          <p class="note">{t.noVerdict}</p>
          <ol class="list suspects">
            {review.players.slice(0, SHOWN_PLAYERS).map((player) => (
              <li key={player.name}>
                <Figures player={player} open={(figure) => open([player.name, figure])} />
                {tournament?.isOrganiser && (
                  <DisqualifyButton name={player.name} tournament={id} undo={player.disqualified} />
                )}
              </li>
            ))}
          </ol>
          <small>{t.legend}</small>
        </section>
      )}
      {opened && (
        <Moves path={path} name={opened[0]} figure={opened[1]} onClose={() => open(undefined)} />
      )}
    </div>
  );
}

function Figures({ player, open }: { player: ReviewedPlayer; open: (figure: Figure) => void }) {
  return (
    <>
      <p>
        <a href={`/@/${player.name}`}>
          <b>{player.name}</b>
        </a>{" "}
        <small>
          {player.rating} {player.disqualified && `· ${t.isOut}`}
        </small>
        <br />
        {t.unusualness} <b>{round(player.unusualness, 1)}</b>
      </p>
      {FIGURES.map((figure) => {
        const found = player[figure];
        return (
          <button
            key={figure}
            type="button"
            class={found && found.excess >= STANDS_OUT ? "figure stands-out" : "figure"}
            disabled={!found}
            onClick={() => open(figure)}
          >
            <small>{t[figure]}</small>
            <b>{found ? shown(figure, found.value) : "–"}</b>
            {found && <small>{t.expected({ n: shown(figure, found.expected) })}</small>}
          </button>
        );
      })}
    </>
  );
}

/** What a move adds to a figure, or nothing if it is no part of it. */
function share(figure: Figure, move: ReviewedMove): string | undefined {
  switch (figure) {
    case "accuracy":
      return move.accuracy === undefined ? undefined : shown(figure, move.accuracy);
    case "agreement":
      if (move.agrees === undefined) return undefined;
      return move.agrees ? "✓" : t.engine({ move: move.best });
    case "timeSpread":
      return move.thinkMs === undefined ? undefined : `${round(move.thinkMs / 1000, 1)}\u202fs`;
    case "leftTab":
      return move.leftTab ? "✓" : undefined;
  }
}

interface MovesProps {
  path: string;
  name: string;
  figure: Figure;
  onClose: () => void;
}

function Moves({ path, name, figure, onClose }: MovesProps) {
  const { data, error } = useGet<ReviewedGames>(`${path}/${name}`);
  const games = data?.games.filter(({ moves }) => moves.some((move) => share(figure, move)));
  return (
    <Dialog title={t.movesOf({ name, figure: t[figure] })} onClose={onClose}>
      {!games && <Pending error={error} />}
      {games?.length === 0 && <p class="soft">{t.noMoves}</p>}
      {games?.map(({ id, opponent, moves }) => (
        <section key={id} class="stack">
          <h3>
            <a href={`/game/${id}`}>{t.against({ name: opponent })}</a>
          </h3>
          <ul class="judged">
            {moves
              .filter((move) => share(figure, move))
              .map((move) => (
                <li key={move.ply}>
                  <a href={`/game/${id}#${move.ply}`}>{move.label}</a>{" "}
                  <small>{share(figure, move)}</small>
                </li>
              ))}
          </ul>
        </section>
      ))}
    </Dialog>
  );
}
