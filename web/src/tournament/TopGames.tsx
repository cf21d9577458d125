import { useEffect, useRef, useState } from "preact/hooks";
import { MiniGame } from "../game/MiniGame";
import { useFrames } from "../net/hooks";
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
  const timer = useRef(0);
  const ended = ({ game, status }: { game: string; status: string }) => {
    if (game !== featured || status === "started") return;
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setStale(true), LINGER_MS);
  };
  useFrames("gameEnd", ended);
  useFrames("game", ended);
  useEffect(() => {
    if (!top || top === featured || (featured && !isStale)) return;
    clearTimeout(timer.current);
    setFeatured(top);
    setStale(false);
  }, [top, isStale]);
  return isStale && head.isFinished ? undefined : featured;
}

export function TopGames({ head }: { head: Head }) {
  const featured = useFeaturedGame(head);
  if (!featured) return null;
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
