import { useState } from "preact/hooks";
import { account } from "../account/session";
import { post } from "../net/http";
import type { Tournament } from "../tournament/useTournament";
import { Action } from "../ui/Action";
import { Dialog } from "../ui/Dialog";
import { Field, Form, Select, type Values } from "../ui/Form";
import { CoOrganisers } from "./CoOrganisers";
import { Cancel, EndEarly, Recount } from "./Ending";
import { enterOrInvite, Invited } from "./Invited";
import { Moderation } from "./Moderation";
import { t } from "./text";

const LEVELS = ["1", "2", "3", "4", "5"];

/** To be confirmed before a round is paired, in whichever way. */
export function unpaidWarning({ head }: Tournament): string | undefined {
  return head.warnings?.some(({ code }) => code === "unpaid") ? t.someUnpaid : undefined;
}

export function Organiser({ tournament }: { tournament: Tournament }) {
  const { head, isOrganiser } = tournament;
  const isModerator = account.value?.moderator;
  const review = head.nbGames > 0 && (
    <a class="button" href={`/tournament/${head.id}/review`}>
      {t.fairPlay}
    </a>
  );
  if (!isOrganiser) {
    return isModerator ? (
      <div class="row">
        <Moderation head={head} />
        {review}
      </div>
    ) : null;
  }
  const mayRecount = head.isFinished && head.endedEarly && !head.cancelled;
  if (head.isFinished && !mayRecount && !isModerator && !review) return null;
  return (
    <section class="card stack about">
      <h2>{t.organiser}</h2>
      <div class="row">
        {!head.isFinished && <Running tournament={tournament} />}
        {mayRecount && <Recount head={head} />}
        {review}
        <CoOrganisers head={head} />
        {isModerator && <Moderation head={head} />}
      </div>
      {!head.isFinished && <Invited tournament={tournament} />}
    </section>
  );
}

function Running({ tournament }: { tournament: Tournament }) {
  const { head } = tournament;
  const api = `/api/tournament/${head.id}`;
  const [isAddingBots, setAddingBots] = useState(false);
  return (
    <>
      {!head.isStarted && (
        <Action confirm={unpaidWarning(tournament)} run={() => post(`${api}/start`)}>
          {t.start}
        </Action>
      )}
      <a class="button" href={`/tournament/${head.id}/edit`}>
        {t.edit}
      </a>
      {head.conditions.bots && (
        <button type="button" onClick={() => setAddingBots(true)}>
          {t.addBots}
        </button>
      )}
      {head.mayCancel ? <Cancel head={head} /> : <EndEarly head={head}>{t.end}</EndEarly>}
      {isAddingBots && <AddBots api={api} close={() => setAddingBots(false)} />}
    </>
  );
}

function AddBots({ api, close }: { api: string; close: () => void }) {
  const addHouseBots = ({ count, level }: Values) =>
    post(`${api}/house-bots`, { count, level: level || undefined }).then(close);
  const enter = ({ name }: Values) =>
    enterOrInvite(`${api}/player/${encodeURIComponent(String(name).trim())}`).then(close);
  const levels = LEVELS.map((level): [string, string] => [level, level]);
  return (
    <Dialog title={t.addBots} onClose={close}>
      <Form submit={addHouseBots} initial={{ count: 4 }}>
        <div class="fields">
          <Field name="count" type="number" label={t.count} min={1} required />
          <Select name="level" label={t.level} options={[["", t.mixed], ...levels]} />
        </div>
        <button type="submit" class="primary">
          {t.addHouseBots}
        </button>
      </Form>
      <Form class="inline" submit={enter}>
        <Field name="name" label={t.botName} required maxLength={30} autocapitalize="off" />
        <button type="submit">{t.enterBot}</button>
      </Form>
    </Dialog>
  );
}
