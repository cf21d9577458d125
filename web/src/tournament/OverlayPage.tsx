import "./tournament.css";
import "./overlay.css";
import { MiniGame } from "../game/MiniGame";
import { useTitle } from "../shell/navigation";
import { Empty } from "../ui/Empty";
import { Standings } from "./Standings";
import { useFeaturedGame } from "./TopGames";
import { t } from "./text";
import { type Tournament, useTournament } from "./useTournament";

/** A board and the standings on nothing, for a streaming program to lay over its picture. */
export default function OverlayPage({ id }: { id: string }) {
  const { tournament, missing } = useTournament(id);
  if (missing) return <Empty title={t.missing} />;
  return <div class="overlay">{tournament && <Shown tournament={tournament} />}</div>;
}

function Shown({ tournament }: { tournament: Tournament }) {
  const featured = useFeaturedGame(tournament.head);
  useTitle(tournament.head.fullName);
  return (
    <>
      <h1 class="card">{tournament.head.fullName}</h1>
      <div class={featured ? "card" : ""}>
        {featured && <MiniGame key={featured} id={featured} />}
      </div>
      <Standings tournament={tournament} still />
    </>
  );
}
