import { effect } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { useStart } from "../board/steps";
import { hold, liveGame } from "../game/LiveGame";
import { MiniGame } from "../game/MiniGame";
import type { Head } from "../net/types";
import { t } from "./text";

/** Long enough to see how a game ended. */
const LINGER_MS = 3000;
const SMALL_BOARDS = 4;

/** The top game. It is kept until it has ended, however the standings move meanwhile. */
export function useFeaturedGame(head: Head): string | undefined {
  const top = head.duels[0]?.id;
  const [featured, setFeatured] = useState(top);
  const [isStale, setStale] = useState(false);
  useEffect(() => {
    if (featured) return afterEnd(featured, () => setStale(true));
  }, [featured]);
  useEffect(() => {
    if (!top || top === featured || (featured && !isStale)) return;
    setFeatured(top);
    setStale(false);
  }, [top, isStale]);
  return isStale && head.isFinished ? undefined : featured;
}

/** A game may have ended on a small board before it is featured. Returns the way to cancel. */
function afterEnd(id: string, then: () => void): () => void {
  const game = liveGame(id);
  const release = hold(game);
  let timer = 0;
  const stop = effect(() => {
    if (game.state.value && !game.isInPlay) timer ||= setTimeout(then, LINGER_MS);
  });
  return () => {
    stop();
    clearTimeout(timer);
    release();
  };
}

/** With `idle`, a board is set up while there is no game to show. */
export function TopGames({ head, idle }: { head: Head; idle?: boolean }) {
  const featured = useFeaturedGame(head);
  const start = useStart({ initialFen: head.position?.fen });
  if (!featured) {
    return idle ? (
      <section class="card top-games">
        <div class="mini">
          <Board step={start} orientation="white" small />
          <small>{t.noGameInPlay}</small>
        </div>
      </section>
    ) : null;
  }
  const others = head.duels.filter(({ id }) => id !== featured).slice(0, SMALL_BOARDS);
  return (
    <section class="card top-games">
      <h2>{t.topGames}</h2>
      <MiniGame key={featured} id={featured} />
      {others
        .sort((a, b) => (a.id < b.id ? -1 : 1))
        .map(({ id }) => (
          <MiniGame key={id} id={id} />
        ))}
    </section>
  );
}
