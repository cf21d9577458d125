import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { askToSignIn } from "../account/SignIn";
import { isTrusted } from "../account/session";
import type { TournamentPage } from "../net/contract";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import { navigate, useTitle } from "../shell/navigation";
import { requestFor, type System, systemName, systemOf, systems, useSystem } from "../systems";
import { TEAM_ONLY } from "../teams/entry";
import { Pending } from "../ui/Empty";
import { Form, readForm, type Values } from "../ui/Form";
import { Fields } from "./Fields";
import { changesOf, keptOf, localTime, requestOf, USUAL, valuesOf } from "./settings";
import { t } from "./text";

const HOUR_MS = 3_600_000;

/** A link may name a tournament to `copy`, and a `series` for the new one to count in. */
export default function FormPage({ id }: { id: string }) {
  const { copy, series } = Object.fromEntries(new URLSearchParams(location.search));
  const title = id ? t.editTitle : t.create;
  useTitle(title);
  async function save(request: object) {
    const path = id ? `/api/tournament/${id}` : "/api/tournament";
    navigate(`/tournament/${(await post<TournamentPage>(path, { ...request, series })).id}`);
  }
  const form = (details: TournamentPage, system: System, old: Values) => {
    if (id && !details.organiser) return <Pending error={{ code: "notOrganiser" }} />;
    const initial = id ? old : { ...old, waitMinutes: "5", startDate: nextHour() };
    async function submit(entered: Values) {
      const request = { system: details.system, ...requestOf(entered, id ? old : undefined) };
      await save(await requestFor(system, request, Boolean(id)));
    }
    return (
      <Form initial={initial} submit={submit}>
        <Fields system={system} initial={initial} started={Boolean(id) && details.isStarted} />
        <button type="submit" class="primary large">
          {id ? t.save : t.submit}
        </button>
      </Form>
    );
  };
  const model = id || copy;
  return (
    <div class="stack narrow">
      <h1>{title}</h1>
      {!model && isTrusted() && <a href="/tournament/import">{t.importLink}</a>}
      <div class="card stack">
        {model ? <Like id={model}>{form}</Like> : <Create label={t.submit} save={save} />}
      </div>
    </div>
  );
}

function nextHour(): string {
  return localTime(Math.ceil(Date.now() / HOUR_MS) * HOUR_MS);
}

/** A link may name the `system` and a `team`. */
function firstChoice(): { name: string; preset: number; kept: Values } {
  const { system = "", team } = Object.fromEntries(new URLSearchParams(location.search));
  const name = Object.hasOwn(systems, system) ? system : "arena";
  return { name, preset: 0, kept: team ? { [TEAM_ONLY]: team } : {} };
}

interface CreateProps {
  label: string;
  save: (request: object) => Promise<void>;
  /** In place of the start, with the `values` that it opens on. */
  when?: ComponentChildren;
  values?: Values;
}

export function Create({ label, save, when, values }: CreateProps) {
  const [choice, setChoice] = useState(firstChoice);
  const system = useSystem(choice.name);
  const presets = system?.presets.map(({ values }) => values) ?? [];
  const usual: Values = { ...USUAL, startDate: nextHour(), ...values, ...presets[choice.preset] };
  const kept = keptOf(choice.kept, presets);
  const initial = { ...usual, ...kept };

  function choose(name: string, preset: number) {
    const form = document.querySelector<HTMLFormElement>("main form");
    const unseen = Object.entries(kept).filter(([field]) => !form?.elements.namedItem(field));
    const changes = form ? changesOf(readForm(form), usual) : {};
    setChoice({ name, preset, kept: { ...Object.fromEntries(unseen), ...changes } });
  }

  async function create(entered: Values) {
    if (!(await askToSignIn())) return;
    const request = { system: choice.name, ...requestOf(entered) };
    if (system) await save(await requestFor(system, request));
  }

  const names = Object.keys(systems);
  return (
    <>
      {names.length > 1 && (
        <Choices
          legend={t.system}
          labels={names.map((name) => systemName(name))}
          chosen={names.indexOf(choice.name)}
          choose={(index) => choose(names[index] as string, 0)}
        />
      )}
      {system && (
        <>
          <Choices
            legend={t.presets}
            labels={system.presets.map((preset) => preset.label())}
            chosen={choice.preset}
            choose={(index) => choose(choice.name, index)}
          />
          <Form key={`${choice.name} ${choice.preset}`} initial={initial} submit={create}>
            <Fields system={system} initial={initial} started={false} when={when} />
            <button type="submit" class="primary large">
              {label}
            </button>
          </Form>
        </>
      )}
    </>
  );
}

interface LikeProps {
  id: string;
  children: (details: TournamentPage, system: System, values: Values) => ComponentChildren;
}

/** A form that opens on the settings of a tournament. */
export function Like({ id, children }: LikeProps) {
  const { data, error } = useGet<TournamentPage>(`/api/tournament/${encodeURIComponent(id)}`);
  const system = useSystem(data && systemOf(data));
  if (!data || !system) return <Pending error={error} />;
  return children(data, system, { ...valuesOf(data), ...system.values(data) });
}

interface ChoicesProps {
  legend: string;
  labels: string[];
  chosen: number;
  choose: (index: number) => void;
}

function Choices({ legend, labels, chosen, choose }: ChoicesProps) {
  return (
    <fieldset class="row choices">
      <legend class="eyebrow">{legend}</legend>
      {labels.map((label, index) => (
        <button
          key={label}
          type="button"
          aria-pressed={index === chosen}
          onClick={() => choose(index)}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}
