import { useState } from "preact/hooks";
import { post } from "../net/http";
import type { Head } from "../net/types";
import { Action } from "../ui/Action";
import { Dialog } from "../ui/Dialog";
import { Field, Form, Select, type Values } from "../ui/Form";
import { t } from "./text";

const LEVELS = ["1", "2", "3", "4", "5"];

export function Organiser({ head }: { head: Head }) {
  const api = `/api/tournament/${head.id}`;
  const [isAddingBots, setAddingBots] = useState(false);
  return (
    <section class="card stack about">
      <h2>{t.organiser}</h2>
      <div class="row">
        {!head.isStarted && <Action run={() => post(`${api}/start`)}>{t.start}</Action>}
        <a class="button" href={`/tournament/${head.id}/edit`}>
          {t.edit}
        </a>
        {head.conditions.bots && (
          <button type="button" onClick={() => setAddingBots(true)}>
            {t.addBots}
          </button>
        )}
        <Action confirm={t.reallyEnd} run={() => post(`${api}/terminate`)}>
          {t.end}
        </Action>
      </div>
      {isAddingBots && <AddBots api={api} close={() => setAddingBots(false)} />}
    </section>
  );
}

function AddBots({ api, close }: { api: string; close: () => void }) {
  const addHouseBots = ({ count, level }: Values) =>
    post(`${api}/house-bots`, { count, level: level || undefined }).then(close);
  const enter = ({ name }: Values) =>
    post(`${api}/player/${encodeURIComponent(String(name).trim())}`).then(close);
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
