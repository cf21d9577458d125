import { useEffect } from "preact/hooks";
import { account } from "../../account/session";
import type { PlayerPage } from "../../net/contract";
import { useGet } from "../../net/hooks";
import { post } from "../../net/http";
import { loadGamePage } from "../../routes";
import { Entry } from "../../tournament/Entry";
import type { Tournament } from "../../tournament/useTournament";
import { Action } from "../../ui/Action";
import { roundName, t } from "./text";

export function CupEntry({ tournament }: { tournament: Tournament }) {
  const { head, me, isOrganiser } = tournament;
  if (head.isDrawn) {
    return me?.entered ? (
      <Progress tournament={tournament} />
    ) : (
      <p class="entry soft">{t.closed}</p>
    );
  }
  if (!head.isStarted) return <Entry tournament={tournament} />;
  return (
    <>
      {(!me?.entered || me.withdraw) && <Entry tournament={tournament} />}
      <div class="entry">
        {isOrganiser && (
          <Action run={() => post(`/api/tournament/${head.id}/start`)}>{t.drawNow}</Action>
        )}
        <p role="status">{t.awaitingDraw}</p>
      </div>
    </>
  );
}

/** Where the reader stands in the bracket. */
function Progress({ tournament: { head, me } }: { tournament: Tournament }) {
  const api = `/api/tournament/${head.id}`;
  const name = account.value?.username;
  const versions = [me?.rank, me?.score, me?.gameId, head.round, head.overTheBoard && head.version];
  const row = useGet<PlayerPage>(name && `${api}/player/${name}`, versions).data?.player;
  // The first-move countdown should not be spent on a download.
  useEffect(() => void loadGamePage().catch(() => {}), []);
  if (!row) return null;

  const round = roundName(row.round ?? 1, head.nbRounds ?? 1);
  const next = (head.overTheBoard ? t.yourBoard : t.yourNext)({
    round: row.playsForThird ? t.thirdPlace : round,
  });
  let action = (
    <Action confirm={t.reallyWithdraw} run={() => post(`${api}/withdraw`)}>
      {t.withdraw}
    </Action>
  );
  if (me?.gameId) {
    action = (
      <a class="button primary large" href={`/game/${me.gameId}`}>
        {t.toGame}
      </a>
    );
  } else if (row.eliminated && !row.playsForThird) {
    return (
      <p class="entry" role="status">
        {t.youAreOut({ round })}
      </p>
    );
  } else if (me?.withdraw) {
    action = (
      <Action class="primary large" run={() => post(`${api}/join`)}>
        {t.comeBack}
      </Action>
    );
  }
  return (
    <div class="entry">
      {action}
      <p role="status">{me?.gameId ? round : me?.withdraw ? t.youWithdrew : next}</p>
    </div>
  );
}
