import { fullName } from "../../../arbiter/fixture";
import type { CrosstableLine } from "../../../net/contract";
import { post } from "../../../net/http";
import type { Head } from "../../../net/types";
import { Door } from "../../../organise/Door";
import { Action } from "../../../ui/Action";
import { isLastRoundPaired } from "../documents";
import { Name } from "../Name";
import { money } from "../notation";
import { Status } from "../Tables";
import { t as rounds, views } from "../text";
import { opened } from "../view";
import { Tick } from "./Tick";
import { source, t } from "./text";

interface Props {
  head: Head;
  lines: CrosstableLine[];
}

/** The organiser's list of entrants, by name, with their fees and ratings. */
export function Desk({ head, lines }: Props) {
  const entrants = lines
    .filter((line) => !line.removed)
    .sort((a, b) => fullName(a).localeCompare(fullName(b)));
  const unpaid = entrants.filter((line) => line.unpaid);
  const paid = entrants.length - unpaid.length;
  const isOpen = head.system === "swiss" ? !isLastRoundPaired(head) : !head.round;
  const tick = (name: string, paid: boolean) =>
    post(`/api/tournament/${head.id}/player/${name}/fee`, { paid });
  async function tickAll() {
    for (const { name } of unpaid) await tick(name, true);
  }
  return (
    <>
      <div class="spread wrapping">
        <h2>{views.desk}</h2>
        <small>{t.limit({ n: entrants.length, most: head.maxPlayers ?? 0 })}</small>
      </div>
      {isOpen && <Door tournament={head.id} players={lines} />}
      {isOpen && Boolean(head.round) && <small class="on-screen">{t.late}</small>}
      {Boolean(head.entryFee) && entrants.length > 0 && (
        <div class="spread wrapping">
          <p>
            {t.collected({
              paid,
              n: entrants.length,
              amount: money(paid * (head.entryFee ?? 0), head),
            })}
          </p>
          {unpaid.length > 0 && (
            <Action class="on-screen" run={tickAll}>
              {t.tickAll}
            </Action>
          )}
        </div>
      )}
      {entrants.length > 0 && (
        <table class="desk" aria-label={views.desk}>
          <thead>
            <tr>
              {Boolean(head.entryFee) && <th class="no">{t.paid}</th>}
              <th>{rounds.player}</th>
              <th>{t.pairingRating}</th>
              <td class="no" />
            </tr>
          </thead>
          <tbody>
            {entrants.map((line) => (
              <tr key={line.name}>
                {Boolean(head.entryFee) && (
                  <td class="no">
                    <Tick
                      bare
                      label={t.paidBy({ name: fullName(line) })}
                      checked={!line.unpaid}
                      set={(paid) => tick(line.name, paid)}
                    />
                  </td>
                )}
                <th scope="row">
                  <Name person={line} /> <Status line={line} />{" "}
                  {Boolean(line.byes?.length) && (
                    <small>{t.byesIn({ rounds: line.byes?.join(", ") ?? "" })}</small>
                  )}
                </th>
                <td>
                  {line.pairingRating} <small>{source(line.ratingSource)}</small>
                </td>
                <td class="no">
                  <button
                    type="button"
                    class="icon on-screen"
                    aria-label={t.manage({ name: fullName(line) })}
                    onClick={() => (opened.value = line.name)}
                  >
                    …
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
