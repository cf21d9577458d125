import { useRef, useState } from "preact/hooks";
import { explain } from "../i18n/errors";
import type { ImportReport } from "../net/contract";
import { useLoad } from "../net/hooks";
import { upload } from "../net/http";
import { Action } from "../ui/Action";
import { Pending } from "../ui/Empty";
import { Check, Select } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { Columns } from "./Columns";
import { Preview, Problems, summary } from "./Preview";
import { t } from "./text";

/** For a file that the server reads wrongly by itself. */
const ENCODINGS = [
  ...["utf-8", "cp1252", "mac-roman", "cp850"],
  ...["cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "gb18030", "shift_jis"],
];

export function Import({ onImported }: { onImported: () => void }) {
  const [chosen, setChosen] = useState<{ file: File; turn: number }>();
  const [options, setOptions] = useState({ link: false, encoding: "" });
  const [imported, setImported] = useState<ImportReport>();
  const picker = useRef<HTMLInputElement>(null);
  const [told, setTold] = useState<Record<string, string>>({});
  const [newFees, setNewFees] = useState(false);
  const query = new URLSearchParams([
    ["link", `${options.link}`],
    ["newFees", `${newFees}`],
    ...(options.encoding ? [["encoding", options.encoding]] : []),
    ...Object.entries(told).map(([column, kind]) => ["column", `${column}=${kind}`]),
  ]);
  const send = (route: string) =>
    upload<ImportReport>(`/api/roster/${route}?${query}`, chosen?.file as File);
  const { data: plan, error } = useLoad(chosen && `${chosen.turn} ${query}`, () => send("preview"));
  // They stay while the next preview loads, so that the one just changed keeps the focus.
  const columns = useRef<ImportReport["columns"] | undefined>(undefined);
  if (plan) columns.current = plan.columns;

  function choose(file: File | undefined) {
    setChosen(file && { file, turn: performance.now() });
    setImported(undefined);
    setTold({});
    setNewFees(false);
    columns.current = undefined;
    // Or the same file, once mended, would not count as a change.
    if (picker.current) picker.current.value = "";
    picker.current?.focus();
  }

  async function store() {
    const done = await send("import");
    choose(undefined);
    setImported(done);
    onImported();
  }

  const title = t.preview({ name: chosen?.file.name ?? "" });
  const isSound = plan?.problems.length === 0;
  return (
    <section class="card stack">
      <h2>{t.importTitle}</h2>
      <div class="dropzone">
        <Icon name="share" />
        <b>{t.drop}</b>
        <small id="file-hint">{t.fileHint}</small>
        {/* It covers the zone, so the browser itself takes a dropped file. */}
        <input
          ref={picker}
          type="file"
          accept=".csv,.tsv,.txt,.xlsx"
          aria-label={t.file}
          aria-describedby="file-hint"
          onChange={(event) => choose(event.currentTarget.files?.[0])}
        />
      </div>
      <details>
        <summary>{t.options}</summary>
        <div class="stack">
          <Check name="link" label={t.link} onChange={(link) => setOptions({ ...options, link })} />
          <Select
            name="encoding"
            label={t.encoding}
            options={[
              ["", t.automatic],
              ...ENCODINGS.map((name): [string, string] => [name, name]),
            ]}
            onChange={(encoding) => setOptions({ ...options, encoding })}
          />
          <a
            href={`data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${t.exampleFile}`)}`}
            download="roster.csv"
          >
            {t.example}
          </a>
        </div>
      </details>
      {chosen && <h3>{title}</h3>}
      <div role="status" class="outcome">
        {imported && <p class="note">{t.imported({ summary: summary(imported) })}</p>}
        {chosen && !plan && (error ? <p class="problem">{explain(error)}</p> : <Pending />)}
        {plan && isSound && <p>{summary(plan)}</p>}
      </div>
      {columns.current && (
        <Columns
          columns={columns.current}
          told={told}
          tell={(column, kind) => setTold({ ...told, [column]: kind })}
        />
      )}
      {columns.current?.some(({ readAs }) => readAs === "paid") && (
        <label class="check">
          <input
            type="checkbox"
            checked={newFees}
            onChange={(event) => setNewFees(event.currentTarget.checked)}
          />
          <span>
            {t.newFees} <small>{t.newFeesHint}</small>
          </span>
        </label>
      )}
      {plan && (
        <>
          {plan.codedNotes.map((note) => (
            <p key={note.error} class="note">
              {explain(note)}
            </p>
          ))}
          {!isSound && <Problems problems={plan.problems} />}
          <div class="row">
            <Action class="primary" run={store} disabled={!isSound}>
              {t.import}
            </Action>
            <button type="button" onClick={() => choose(undefined)}>
              {t.cancel}
            </button>
          </div>
          {plan.rows.length > 0 && <Preview plan={plan} label={title} />}
        </>
      )}
    </section>
  );
}
