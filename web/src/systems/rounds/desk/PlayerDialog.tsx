import { isMe } from "../../../account/session";
import { fullName } from "../../../arbiter/fixture";
import { Reason, Removal } from "../../../arbiter/Removal";
import type { CrosstableLine } from "../../../net/contract";
import { post } from "../../../net/http";
import type { Head } from "../../../net/types";
import { enterOrInvite } from "../../../organise/Invited";
import type { Tournament } from "../../../tournament/useTournament";
import { Action } from "../../../ui/Action";
import { Dialog } from "../../../ui/Dialog";
import { Field, Form } from "../../../ui/Form";
import { halves } from "../notation";
import { mark, Status, story } from "../Tables";
import { t as rounds } from "../text";
import { opened } from "../view";
import { Tick } from "./Tick";
import { source, t } from "./text";

interface Props {
  tournament: Tournament;
  name: string;
  lines: CrosstableLine[];
}

const close = () => (opened.value = undefined);

/** One player's rounds, and what they or the organiser may change about their entry. */
export function PlayerDialog({ tournament: { head, isOrganiser }, name, lines }: Props) {
  const line = lines.find((line) => line.name === name);
  if (!line) return null;
  const api = `/api/tournament/${head.id}/player/${name}`;
  const isIn = !head.isFinished && !line.removed;
  return (
    <Dialog title={fullName(line)} onClose={close}>
      <p>
        <a href={`/@/${name}`}>{name}</a> <Status line={line} />
      </p>
      <dl class="figures">
        <div>
          <dt class="eyebrow">{rounds.rank}</dt>
          <dd>{line.rank ?? "–"}</dd>
        </div>
        <div>
          <dt class="eyebrow">{rounds.points}</dt>
          <dd>{halves(line.score)}</dd>
        </div>
        <div>
          <dt class="eyebrow">{rounds.rating}</dt>
          <dd>
            {line.pairingRating ?? "–"} <small>{source(line.ratingSource)}</small>
          </dd>
        </div>
      </dl>
      {line.rounds.length > 0 && (
        <ol class="list">
          {line.rounds.map((cell, index) => (
            <li key={index} class="spread">
              <small>{rounds.roundShort({ n: index + 1 })}</small>
              <span class="against">
                {cell.gameId ? (
                  <a href={`/game/${cell.gameId}`}>{story(cell, lines)}</a>
                ) : (
                  story(cell, lines)
                )}
              </span>
              <b>{mark(cell)}</b>
            </li>
          ))}
        </ol>
      )}
      {isIn && (isOrganiser || isMe(name)) && (
        <Byes head={head} line={line} isOrganiser={isOrganiser} />
      )}
      {isIn && isOrganiser && (
        <>
          {line.withdraw ? (
            <Action run={() => enterOrInvite(api)}>{t.comeBack}</Action>
          ) : (
            <Action
              confirm={(head.round ? t.reallyWithdraw : t.reallyStrike)({ name: fullName(line) })}
              run={() => post(`${api}/withdraw`).then(close)}
            >
              {t.withdraw}
            </Action>
          )}
          <details>
            <summary>{t.override}</summary>
            <Form submit={(values) => post(`${api}/rating`, values).then(close)}>
              <Field
                name="rating"
                type="number"
                label={t.pairingRating}
                hint={t.overrideHint}
                min={0}
                max={4000}
                required
              />
              <Reason />
              <button type="submit">{t.setRating}</button>
            </Form>
          </details>
        </>
      )}
      {isOrganiser && <Removal tournament={head.id} players={[line]} onDone={close} />}
    </Dialog>
  );
}

/** The rounds that a half-point bye can be asked for. */
export function roundsForByes(head: Head, isOrganiser: boolean): number[] {
  const { system, round = 0, nbRounds = 0, maxByes } = head;
  if (system !== "swiss" || !(isOrganiser || maxByes)) return [];
  const last = isOrganiser ? nbRounds : nbRounds - 1;
  return Array.from({ length: Math.max(0, last - round) }, (_, index) => round + index + 1);
}

function Byes({
  head,
  line,
  isOrganiser,
}: {
  head: Head;
  line: CrosstableLine;
  isOrganiser: boolean;
}) {
  const numbers = roundsForByes(head, isOrganiser);
  const ask = (round: number, wanted: boolean) =>
    post(`/api/tournament/${head.id}/player/${line.name}/bye`, { round, cancel: !wanted });
  if (numbers.length === 0) return null;
  return (
    <fieldset class="stack">
      <legend class="eyebrow">{t.halfByes}</legend>
      <div class="row byes">
        {numbers.map((n) => (
          <Tick
            key={n}
            label={rounds.round({ n })}
            checked={Boolean(line.byes?.includes(n))}
            set={(wanted) => ask(n, wanted)}
          />
        ))}
      </div>
      {!isOrganiser && <small>{t.ownByes({ n: head.maxByes ?? 0 })}</small>}
    </fieldset>
  );
}
