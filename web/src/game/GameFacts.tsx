import { account } from "../account/session";
import { AtTheBoard } from "../arbiter/AtTheBoard";
import type { GameRecord } from "../arbiter/useGameRecord";
import { duration, timeControl } from "../i18n/format";
import { ReportButton } from "../moderation/ReportButton";
import { useServerNow } from "../net/hooks";
import type { Snapshot } from "../net/types";
import { startName, t as starts } from "../starts/text";
import { Icon } from "../ui/Icon";
import { t } from "./text";

export function GameFacts({ state, record }: { state: Snapshot; record: GameRecord }) {
  const { clock } = state;
  const { tournament } = record;
  const names = [state.white.name, state.black.name];
  const opponent = names[[1, 0][names.indexOf(account.value?.username ?? "")] ?? -1];
  return (
    <div class="facts">
      <p class="spread">
        <span class="soft">
          {tournament && (
            <>
              <a href={`/tournament/${tournament.id}`}>{tournament.fullName}</a> ·{" "}
            </>
          )}
          {[timeControl(clock), startName(state)].filter(Boolean).join(" · ")} ·{" "}
          {state.rated ? t.rated : t.casual}
          {tournament?.isStarted && tournament.finishesAt && (
            <TimeLeft until={tournament.finishesAt} />
          )}
        </span>
        {state.status !== "started" && (
          <a
            class="button quiet"
            href={`/game/export/${state.game}`}
            download={`${state.game}.pgn`}
          >
            <Icon name="download" /> PGN
          </a>
        )}
      </p>
      {clock.blackInitial !== undefined && (
        <p class="note">
          {t.armageddon}{" "}
          {clock.increment > 0 &&
            t.lateIncrement({ n: clock.increment, move: clock.incrementFromMove ?? 1 })}
        </p>
      )}
      {state.variant === "chess960" && state.status === "started" && (
        <small>{starts.howToCastle}</small>
      )}
      {opponent && state.status !== "started" && (
        <div>
          <ReportButton class="quiet" name={opponent} game={state.game} />
        </div>
      )}
      <AtTheBoard state={state} record={record} />
    </div>
  );
}

function TimeLeft({ until }: { until: number }) {
  const seconds = Math.max(0, Math.ceil((until - useServerNow(500)) / 1000));
  return (
    <>
      {" "}
      · <span class="number">{t.timeLeft({ time: duration(seconds) })}</span>
    </>
  );
}
