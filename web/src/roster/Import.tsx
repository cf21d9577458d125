import { useRef, useState } from "preact/hooks";
import { explain } from "../i18n/errors";
import { useLoad } from "../net/hooks";
import { upload } from "../net/http";
import { Action } from "../ui/Action";
import { Pending } from "../ui/Empty";
import { Check, Select } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { Finding, type Plan, Preview, Problems, summary } from "./Preview";
import { findings } from "./sentences";
import { t } from "./text";

/** Those that the server cannot tell by itself. */
const ENCODINGS = ["cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "gb18030", "shift_jis"];

export function Import({ onImported }: { onImported: () => void }) {
  const [chosen, setChosen] = useState<{ file: File; turn: number }>();
  const [options, setOptions] = useState({ link: false, encoding: "" });
  const [imported, setImported] = useState<Plan>();
  const picker = useRef<HTMLInputElement>(null);
  const query = `link=${options.link}${options.encoding && `&encoding=${options.encoding}`}`;
  const send = (route: string) =>
    upload<Plan>(`/api/roster/${route}?${query}`, chosen?.file as File);
  const { data: plan, error } = useLoad(chosen && `${chosen.turn} ${query}`, () => send("preview"));

  function choose(file: File | undefined) {
    setChosen(file && { file, turn: performance.now() });
    setImported(undefined);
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
        {chosen &&
          !plan &&
          (error ? <p class="problem">{explain(error, { sentences: findings })}</p> : <Pending />)}
        {plan && isSound && <p>{summary(plan)}</p>}
      </div>
      {plan && (
        <>
          {plan.notes.map((note) => (
            <p key={note} class="note">
              <Finding sentence={note} />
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
