import "../ratings/ratings.css";
import { useRef, useState } from "preact/hooks";
import { day, number, timeControl } from "../i18n/format";
import { texts } from "../i18n/texts";
import type { FilePlayer, FilePreview, TournamentPage } from "../net/contract";
import { useLoad } from "../net/hooks";
import { upload } from "../net/http";
import { navigate, useTitle } from "../shell/navigation";
import { systemName } from "../systems";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Empty";
import { Check, Field, Form, type Values } from "../ui/Form";

const t = texts({
  title: ["Import a tournament", "Importer un tournoi"],
  file: ["TRF file", "Fichier TRF"],
  hint: [
    "FIDE’s report file, finished or half-played. Nothing is stored until you press Import.",
    "Le rapport FIDE d’un tournoi terminé ou en cours. Rien n’est enregistré avant « Importer ».",
  ],
  paired: ["{n} {n:round|rounds} in the file", "{n} {n:ronde|rondes} dans le fichier"],
  inFile: ["In the file", "Dans le fichier"],
  points: ["Points", "Points"],
  here: ["Account here", "Compte ici"],
  isNew: ["New: {name}", "Nouveau : {name}"],
  choose: ["Choose…", "Choisir…"],
  who: ["Who is {name}?", "Qui est {name} ?"],
  username: ["Username", "Pseudo"],
  use: ["Use this account", "Utiliser ce compte"],
  makeNew: ["Make a new account", "Créer un nouveau compte"],
  nbRounds: ["Rounds in all", "Rondes au total"],
  nbRoundsHint: [
    "With more, you carry on pairing.",
    "S’il y en a plus, vous continuez d’apparier.",
  ],
  clockTime: ["Minutes", "Minutes"],
  increment: ["Increment (seconds)", "Incrément (secondes)"],
  private: ["Private", "Privé"],
  rated: ["Rate the games still to be played", "Classer les parties qui restent à jouer"],
  submit: ["Import", "Importer"],
});

export default function ImportPage() {
  const [chosen, setChosen] = useState<{ file: File; turn: number }>();
  const [told, setTold] = useState<Record<number, string>>({});
  const [asked, setAsked] = useState<FilePlayer>();
  const picker = useRef<HTMLInputElement>(null);
  useTitle(t.title);
  function send<T>(route: string, players = told, more: Values = {}) {
    const query = new URLSearchParams([
      ["timeZone", Intl.DateTimeFormat().resolvedOptions().timeZone],
      ...Object.entries(more).map(([name, value]) => [name, String(value)]),
      ...Object.entries(players).map(([n, name]) => ["player", `${n}=${name}`]),
    ]);
    return upload<T>(`/api/tournament/import${route}?${query}`, chosen?.file as File);
  }
  const { data, error } = useLoad(chosen && `${chosen.turn}`, () => send<FilePreview>("/preview"), [
    told,
  ]);
  function choose(file: File | undefined) {
    setChosen(file && { file, turn: performance.now() });
    setTold({});
    // Or the same file, once mended, would not count as a change.
    if (picker.current) picker.current.value = "";
  }
  async function tell(player: FilePlayer, name: string) {
    const players = { ...told, [player.number]: name };
    await send("/preview", players);
    setTold(players);
    setAsked(undefined);
  }
  const store = async (values: Values) =>
    navigate(`/tournament/${(await send<TournamentPage>("", told, values)).id}`);
  return (
    <div class="stack narrow">
      <h1>{t.title}</h1>
      <div class="card field">
        <label for="report">{t.file}</label>
        <input
          id="report"
          ref={picker}
          type="file"
          onChange={(e) => choose(e.currentTarget.files?.[0])}
        />
        <small>{t.hint}</small>
      </div>
      {chosen && !data && <Pending error={error} />}
      {data && <Preview key={chosen?.turn} preview={data} ask={setAsked} store={store} />}
      {asked && (
        <Dialog title={t.who({ name: asked.name })} onClose={() => setAsked(undefined)}>
          {asked.namesakes.map(({ username, name, rating }) => (
            <Form key={username} submit={() => tell(asked, username)}>
              <button type="submit">{[name, username, rating].filter(Boolean).join(" · ")}</button>
            </Form>
          ))}
          <Form class="inline" submit={({ name }) => tell(asked, String(name).trim())}>
            <Field name="name" label={t.username} maxLength={30} autocapitalize="off" required />
            <button type="submit">{t.use}</button>
          </Form>
          <Form submit={() => tell(asked, "")}>
            <button type="submit">{t.makeNew}</button>
          </Form>
        </Dialog>
      )}
    </div>
  );
}

interface PreviewProps {
  preview: FilePreview;
  ask: (player: FilePlayer) => void;
  store: (values: Values) => Promise<void>;
}

function Preview({ preview, ask, store }: PreviewProps) {
  const { clock, round, nbRounds, players } = preview;
  const facts = [
    systemName(preview.system),
    day(preview.startsAt),
    timeControl(clock),
    t.paired({ n: round }),
  ];
  const initial = {
    nbRounds,
    clockTime: clock.initial / 60,
    clockIncrement: clock.increment,
    rated: true,
  };
  const time = { type: "number", min: 0, max: 180, step: "any", required: true } as const;
  return (
    <section class="card stack">
      <h2>{preview.name}</h2>
      <p class="soft">{facts.join(" · ")}</p>
      <table>
        <thead>
          <tr>
            <th class="number">#</th>
            <th>{t.inFile}</th>
            <th class="number wide-only">{t.points}</th>
            <th>{t.here}</th>
          </tr>
        </thead>
        <tbody>
          {players.map((player) => (
            <tr key={player.number}>
              <td class="number soft">{player.number}</td>
              <th scope="row">
                <span class="two-lines">
                  {player.name} <small>{player.rating}</small>
                </span>
              </th>
              <td class="number wide-only">{number(player.points)}</td>
              <td>
                <button
                  type="button"
                  class={player.username ? "two-lines" : "primary"}
                  onClick={() => ask(player)}
                >
                  {player.isNew
                    ? t.isNew({ name: player.username ?? "" })
                    : (player.username ?? t.choose)}
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Form initial={initial} submit={store}>
        <div class="fields">
          {preview.system === "swiss" && (
            <Field
              name="nbRounds"
              type="number"
              label={t.nbRounds}
              hint={t.nbRoundsHint}
              min={round || 1}
              max={30}
              required
            />
          )}
          <Field name="clockTime" label={t.clockTime} {...time} />
          <Field name="clockIncrement" label={t.increment} {...time} />
        </div>
        <Check name="rated" label={t.rated} />
        <Check name="private" label={t.private} />
        <button type="submit" class="primary large">
          {t.submit}
        </button>
      </Form>
    </section>
  );
}
