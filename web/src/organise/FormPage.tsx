import { useState } from "preact/hooks";
import { askToSignIn } from "../account/SignIn";
import type { TournamentPage } from "../net/contract";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import { navigate, useTitle } from "../shell/navigation";
import { systemName, systemOf, systems, useSystem } from "../systems";
import { TEAM_ONLY } from "../teams/entry";
import { Pending } from "../ui/Empty";
import { Form, readForm, type Values } from "../ui/Form";
import { Fields } from "./Fields";
import { changesOf, keptOf, localTime, requestOf, USUAL, valuesOf } from "./settings";
import { t } from "./text";

const HOUR_MS = 3_600_000;

export default function FormPage({ id }: { id: string }) {
  const title = id ? t.editTitle : t.create;
  useTitle(title);
  return (
    <div class="stack narrow">
      <h1>{title}</h1>
      <div class="card stack">{id ? <Edit id={id} /> : <Create />}</div>
    </div>
  );
}

/** A link may name the `system` and a `team`. */
function firstChoice(): { name: string; preset: number; kept: Values } {
  const { system = "", team } = Object.fromEntries(new URLSearchParams(location.search));
  const name = Object.hasOwn(systems, system) ? system : "arena";
  return { name, preset: 0, kept: team ? { [TEAM_ONLY]: team } : {} };
}

function store(request: Values, id?: string): Promise<TournamentPage> {
  return post(id ? `/api/tournament/${id}` : "/api/tournament", request);
}

function Create() {
  const [choice, setChoice] = useState(firstChoice);
  const system = useSystem(choice.name);
  const startDate = localTime(Math.ceil(Date.now() / HOUR_MS) * HOUR_MS);
  const presets = system?.presets.map(({ values }) => values) ?? [];
  const usual: Values = { ...USUAL, startDate, ...presets[choice.preset] };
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
    navigate(`/tournament/${(await (system?.store ?? store)(request)).id}`);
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
            <Fields system={system} initial={initial} started={false} />
            <button type="submit" class="primary large">
              {t.submit}
            </button>
          </Form>
        </>
      )}
    </>
  );
}

function Edit({ id }: { id: string }) {
  const { data, error } = useGet<TournamentPage>(`/api/tournament/${id}`);
  const system = useSystem(data && systemOf(data));
  if (!data || !system) return <Pending error={error} />;
  if (!data.organiser) return <Pending error={{ code: "notOrganiser" }} />;
  const old = { ...valuesOf(data), ...system.values(data) };
  async function save(entered: Values) {
    await (system?.store ?? store)(requestOf(entered, old), id);
    navigate(`/tournament/${id}`);
  }
  return (
    <Form initial={old} submit={save}>
      <Fields system={system} initial={old} started={data.isStarted} />
      <button type="submit" class="primary large">
        {t.save}
      </button>
    </Form>
  );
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
