/** The part of a form that says where games start. */

import { useId, useRef, useState } from "preact/hooks";
import { account } from "../account/session";
import { explain } from "../i18n/errors";
import { texts } from "../i18n/texts";
import type { Position, Positions } from "../net/contract";
import { useGet, useLoad, useThrottled } from "../net/hooks";
import { post } from "../net/http";
import { Field, Select, useEntered, useInitial, type Values } from "../ui/Form";
import { Book, Diagram, titleOf } from "./Diagram";
import { t as shared } from "./text";

const t = texts({
  variant: ["Game", "Jeu"],
  standard: ["Standard", "Classique"],
  from: ["Starting position", "Position de départ"],
  usual: ["The usual", "Habituelle"],
  drawn: ["Drawn by lot", "Tirée au sort"],
  position: ["An opening or a FEN", "Ouverture ou FEN"],
  book: ["From a book", "D’un répertoire"],
  search: ["Find an opening", "Chercher une ouverture"],
  searchHint: ["By its English name or its ECO code", "Par son nom anglais ou son code ECO"],
  noneFound: ["No opening has that name.", "Aucune ouverture ne porte ce nom."],
  fen: ["Position (FEN)", "Position (FEN)"],
  openings: ["Openings", "Ouvertures"],
  openingsHint: [
    "PGN, or a FEN, an EPD or some moves on each line.",
    "Du PGN, ou bien une FEN, une EPD ou des coups sur chaque ligne.",
  ],
  file: ["Or take them from a file", "Ou prenez-les dans un fichier"],
  unrated: ["These games are not rated.", "Ces parties ne sont pas classées."],
});

const TYPING_MS = 500;

/** Whether the form gives a start or a handicap, with which games are not rated. */
export function isUnratable(entered: Values): boolean {
  return Boolean(entered.position || entered.fen || entered.openings || entered.handicap);
}

/** A challenge calls its position `fen`, and takes no book. */
export function StartFields({ name = "position" }: { name?: "position" | "fen" }) {
  const id = useId();
  const entered = useEntered();
  const kept = Number(useInitial("nbOpenings") ?? 0);
  const given = [useInitial(name) && "position", useInitial("openings") && "book"].find(Boolean);
  const [from, setFrom] = useState(String(given ?? (kept > 1 ? "kept" : "usual")));
  const variant = String(entered.variant ?? "standard");
  return (
    <>
      <div class="fields">
        <Select
          name="variant"
          label={t.variant}
          options={[
            ["standard", t.standard],
            ["chess960", "Chess960"],
          ]}
        />
        <div class="field">
          <label for={id}>{t.from}</label>
          <select id={id} value={from} onChange={(event) => setFrom(event.currentTarget.value)}>
            <option value="usual">{variant === "chess960" ? t.drawn : t.usual}</option>
            <option value="position">{t.position}</option>
            {name === "position" && <option value="book">{t.book}</option>}
            {kept > 1 && <option value="kept">{shared.inBook({ n: kept })}</option>}
          </select>
        </div>
      </div>
      {from === "usual" && <input type="hidden" name={name} value="" />}
      {from === "position" && <OnePosition name={name} variant={variant} />}
      {from === "book" && <ManyPositions variant={variant} />}
    </>
  );
}

/** As if it had been typed, so that the form hears of it. */
function fill(within: HTMLElement | null, name: string, text: string): void {
  const input = within?.querySelector(`[name=${name}]`) as HTMLInputElement;
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function OnePosition({ name, variant }: { name: string; variant: string }) {
  const [id, box] = [useId(), useRef<HTMLDivElement>(null)];
  const [term, setTerm] = useState("");
  const [picked, setPicked] = useState<Position>();
  const position = String(useEntered()[name] ?? "");
  const asked = encodeURIComponent(useThrottled(term.trim(), TYPING_MS / 2));
  const found = useGet<Positions>(term && asked ? `/api/openings?term=${asked}` : undefined).data;
  function pick(opening: Position) {
    setPicked(opening);
    setTerm("");
    fill(box.current, name, opening.fen);
    box.current?.querySelector<HTMLElement>(`[name=${name}]`)?.focus();
  }
  return (
    <div class="stack" ref={box}>
      {variant === "standard" && (
        <div class="field">
          <label for={id}>{t.search}</label>
          <input
            id={id}
            type="search"
            value={term}
            maxLength={100}
            placeholder={t.searchHint}
            onInput={(event) => setTerm(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          />
          {found?.openings.length === 0 && <small role="status">{t.noneFound}</small>}
          <div class="found-openings">
            {found?.openings.map((opening) => (
              <button key={opening.fen} type="button" onClick={() => pick(opening)}>
                {titleOf(opening)}
              </button>
            ))}
          </div>
        </div>
      )}
      <Field name={name} label={t.fen} hint={t.unrated} autocapitalize="off" required />
      {picked?.fen === position ? (
        <Diagram position={picked} />
      ) : (
        position && <Preview fields={{ variant, position }} />
      )}
    </div>
  );
}

function ManyPositions({ variant }: { variant: string }) {
  const [id, box] = [useId(), useRef<HTMLDivElement>(null)];
  const openings = String(useEntered().openings ?? "");
  return (
    <div class="stack" ref={box}>
      <Field
        name="openings"
        type="lines"
        label={t.openings}
        hint={`${t.openingsHint} ${t.unrated}`}
        autocapitalize="off"
        required
      />
      <div class="field">
        <label for={id}>{t.file}</label>
        <input
          id={id}
          type="file"
          accept=".pgn,.epd,.fen,.txt,.csv"
          onChange={async (event) => {
            const file = event.currentTarget.files?.[0];
            if (file) fill(box.current, "openings", await textOf(file));
          }}
        />
      </div>
      {openings && <Preview fields={{ variant, openings }} />}
    </div>
  );
}

/** Unlike `File.text`, a reader heeds the mark of a file that was saved as UTF-16. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsText(file);
  });
}

/** The server's own reading of what has been entered. */
function Preview({ fields }: { fields: Values }) {
  const asked = useThrottled(JSON.stringify(fields), TYPING_MS);
  const { data, error } = useLoad(account.value ? asked : undefined, (text) =>
    post<Positions>("/api/openings/preview", JSON.parse(text)),
  );
  if (!error) return <Book openings={data?.openings ?? []} />;
  return (
    <p class="problem" role="status">
      {explain(error)}
    </p>
  );
}
