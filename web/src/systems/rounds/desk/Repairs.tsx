import { useState } from "preact/hooks";
import { fullName } from "../../../arbiter/fixture";
import { texts } from "../../../i18n/texts";
import type { Person, Round } from "../../../net/contract";
import { post } from "../../../net/http";
import type { Head } from "../../../net/types";
import { Action } from "../../../ui/Action";
import { Dialog } from "../../../ui/Dialog";
import { Form, Select, type Values } from "../../../ui/Form";

const t = texts({
  unpair: ["Unpair round {n}", "Annuler l’appariement de la ronde {n}"],
  unpairHint: [
    "The round is taken back, and waits for you to pair it again.",
    "La ronde est retirée, et attend que vous l’appariez de nouveau.",
  ],
  unpairOnline: [
    "The round’s games are aborted, and it waits for you to pair it again.",
    "Les parties de la ronde sont annulées, et elle attend que vous l’appariez de nouveau.",
  ],
  swap: ["Swap players or colours", "Échanger des joueurs ou des couleurs"],
  swapHint: [
    "Two players change places. Choose both from one board to swap their colours.",
    "Deux joueurs changent de place. Choisissez ceux d’une même table pour inverser leurs couleurs.",
  ],
  one: ["One player", "Un joueur"],
  other: ["The other", "L’autre"],
  doSwap: ["Swap", "Échanger"],
});

/** What the arbiter can do to the round in hand. */
export function Repairs({ head, round }: { head: Head; round: Round }) {
  const [isSwapping, setSwapping] = useState(false);
  const api = `/api/tournament/${head.id}`;
  const option = (person: Person, board?: number): [string, string] => [
    person.name,
    `${board ?? "–"} · ${fullName(person)}`,
  ];
  const players = [
    ...round.boards
      .filter((board) => !board.ruled)
      .flatMap(({ white, black, board }) => [option(white, board), option(black, board)]),
    ...round.byes.filter((person) => !person.removed).map((person) => option(person)),
  ];
  const close = () => setSwapping(false);
  const swap = ({ one, other }: Values) =>
    post(`${api}/swap`, { players: [one, other] }).then(close);
  return (
    <div class="row on-screen">
      {head.overTheBoard && (
        <button type="button" onClick={() => setSwapping(true)}>
          {t.swap}
        </button>
      )}
      {!round.boards.some((board) => board.ruled || (board.gameId && board.result)) && (
        <Action
          confirm={head.overTheBoard ? t.unpairHint : t.unpairOnline}
          run={() => post(`${api}/unpair`)}
        >
          {t.unpair({ n: round.round })}
        </Action>
      )}
      {isSwapping && (
        <Dialog title={t.swap} onClose={close}>
          <p class="soft">{t.swapHint}</p>
          <Form initial={{ other: players[1]?.[0] }} submit={swap}>
            <Select name="one" label={t.one} options={players} />
            <Select name="other" label={t.other} options={players} />
            <button type="submit" class="primary">
              {t.doSwap}
            </button>
          </Form>
        </Dialog>
      )}
    </div>
  );
}
