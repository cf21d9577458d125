import { useLayoutEffect } from "preact/hooks";
import type { Crosstable, Playoff } from "../../net/contract";
import type { Tournament } from "../../tournament/useTournament";
import { Pending } from "../../ui/Empty";
import { Icon } from "../../ui/Icon";
import { Desk } from "./desk/Desk";
import { PlayerDialog } from "./desk/PlayerDialog";
import { isLastRoundPaired, isPlayingOff, useDocument } from "./documents";
import { Pairings } from "./Pairings";
import { PlayoffSheet } from "./PlayoffSheet";
import { PrizeList } from "./PrizeList";
import { Strength } from "./Strength";
import { Results, Standings } from "./Tables";
import { t, views } from "./text";
import { followAddress, opened, show, view } from "./view";

type View = keyof typeof views;

/** The papers of a tournament in rounds, one at a time. */
export function Body({ tournament }: { tournament: Tournament }) {
  const { head, isOrganiser } = tournament;
  useLayoutEffect(followAddress, []);
  const mayPlayOff = head.playoff && isLastRoundPaired(head) && head.phase !== "round";
  const playoff = useDocument<Playoff>(head, mayPlayOff ? "playoff" : undefined).data;
  const offered: Record<View, unknown> = {
    desk: isOrganiser && !head.isFinished,
    pairings: head.round,
    standings: true,
    crosstable: head.round,
    strength: head.system === "roundRobin" && head.round,
    playoff: playoff?.players.length,
    prizes:
      head.counts !== false &&
      !head.cancelled &&
      (head.prizes?.length || head.bandPrizes?.length || head.ratingPrize),
  };
  const usual = [
    !head.round && "desk",
    isPlayingOff(head) && "playoff",
    (head.gamesPerPairing ?? 1) > 2 && "strength",
    !head.isFinished && "pairings",
  ];
  const shown = ([view.value, ...usual].find((name) => offered[name as View]) ??
    "standings") as View;
  const needsTable = ["desk", "standings", "crosstable"].includes(shown) || opened.value;
  const { data: table, error } = useDocument<Crosstable>(
    head,
    needsTable ? "crosstable" : undefined,
  );
  const papers = {
    desk: table && <Desk head={head} lines={table.players} />,
    pairings: <Pairings tournament={tournament} />,
    standings: table && <Standings head={head} table={table} playedOff={!!playoff?.champion} />,
    crosstable: table && <Results head={head} table={table} />,
    playoff: playoff && <PlayoffSheet tournament={tournament} playoff={playoff} />,
    strength: <Strength head={head} />,
    prizes: <PrizeList head={head} />,
  };
  return (
    <section class="card stack papers">
      <nav class="tabs" aria-label={t.views}>
        {(Object.keys(offered) as View[])
          .filter((name) => offered[name])
          .map((name) => (
            <button
              key={name}
              type="button"
              aria-current={name === shown ? "page" : undefined}
              onClick={() => show(name)}
            >
              {views[name]}
            </button>
          ))}
      </nav>
      {papers[shown] ?? <Pending error={error} />}
      <div class="row on-screen">
        <button type="button" onClick={() => print()}>
          {t.print}
        </button>
        {Boolean(head.round) && (
          <a class="button" href={`/api/tournament/${head.id}/results.trf`} download>
            <Icon name="download" /> TRF
          </a>
        )}
      </div>
      {opened.value && table && (
        <PlayerDialog tournament={tournament} name={opened.value} lines={table.players} />
      )}
    </section>
  );
}
