import { useEffect, useState } from "preact/hooks";
import { isMe } from "../../account/session";
import { fullName } from "../../arbiter/fixture";
import { MovesButton } from "../../arbiter/InHall";
import { ResultDialog } from "../../arbiter/ResultDialog";
import { t as arbiter, notation } from "../../arbiter/text";
import { timeControl } from "../../i18n/format";
import type { Color, Fixture, Verdict } from "../../net/contract";
import { post } from "../../net/http";
import { announce, complain } from "../../shell/notices";
import type { Tournament } from "../../tournament/useTournament";
import { Name } from "./Name";
import { halves } from "./notation";
import { t } from "./text";

const RESULTS: Verdict[] = ["1-0", "1/2-1/2", "0-1"];
const KEYS: Record<string, Verdict> = { 1: "1-0", 5: "1/2-1/2", "=": "1/2-1/2", 0: "0-1" };

interface Props {
  tournament: Tournament;
  label: string;
  boards: Fixture[];
  /** The number of the first. */
  from?: number;
  /** What the numbers count, if not boards. */
  counted?: string;
}

/** Games, board by board. In a hall the arbiter enters each result with one press. */
export function Boards({ tournament, label, boards, from = 1, counted = t.board }: Props) {
  const { head, isOrganiser } = tournament;
  const [ruling, setRuling] = useState<{ slot: string; proposed?: string }>();
  // Shown until the server's answer has them.
  const [sent, setSent] = useState<Record<string, Verdict | undefined>>({});
  useEffect(() => {
    const isAwaited = ([slot]: [string, unknown]) =>
      boards.some((b) => b.slot === slot && !b.result);
    setSent((known) => Object.fromEntries(Object.entries(known).filter(isAwaited)));
  }, [boards.map((board) => board.slot + board.result).join()]);
  const all = boards.map((board) => ({ ...board, result: board.result ?? sent[board.slot] }));
  const ruled = all.find((board) => board.slot === ruling?.slot);
  const isQuick = isOrganiser && head.overTheBoard && !head.isFinished;

  function enter({ slot, result: old, white, black }: Fixture, result: Verdict, pressed: Element) {
    if (old) return old === result || setRuling({ slot, proposed: result });
    setSent((known) => ({ ...known, [slot]: result }));
    nextOpenBoard(pressed)?.focus();
    post(`/api/tournament/${head.id}/result`, { slot, result }).then(
      () => announce(`${fullName(white)} ${notation(result)} ${fullName(black)}`),
      (refusal) => {
        setSent((known) => ({ ...known, [slot]: undefined }));
        complain(refusal);
      },
    );
  }

  return (
    <>
      <table class={`boards ${isQuick ? "quick" : ""}`} aria-label={label}>
        <thead>
          <tr>
            <th class="no">{counted}</th>
            <th>{t.white}</th>
            <th class="verdict">{t.result}</th>
            <th>{t.black}</th>
            <th class="control">{t.clock}</th>
          </tr>
        </thead>
        <tbody>
          {all.map((board, index) => {
            const names = { white: fullName(board.white), black: fullName(board.black) };
            const isMine = isMe(board.white.name) || isMe(board.black.name);
            return (
              <tr key={board.slot} class={isMine ? "mine" : undefined}>
                <th scope="row" class="no">
                  {from + index}
                </th>
                <Side board={board} color="white" />
                <td class="verdict">
                  {isQuick && (
                    <Keypad
                      label={arbiter.forGame({ action: t.result, ...names })}
                      board={board}
                      enter={enter}
                    />
                  )}
                  <Outcome board={board} />
                </td>
                <Side board={board} color="black" />
                <td class="control">
                  <div>
                    {!board.hasMoves && <Remarks board={board} />}
                    <MovesButton tournament={head.id} fixture={board} />
                    {isOrganiser && (
                      <button
                        type="button"
                        class="icon"
                        title={t.more}
                        aria-label={arbiter.forGame({ action: t.more, ...names })}
                        onClick={() => setRuling({ slot: board.slot })}
                      >
                        …
                      </button>
                    )}
                  </div>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {ruled && (
        <ResultDialog
          tournament={head.id}
          fixture={ruled}
          proposed={ruling?.proposed}
          inHall={head.overTheBoard}
          onClose={() => setRuling(undefined)}
        />
      )}
    </>
  );
}

function nextOpenBoard(from: Element): HTMLElement | undefined {
  const open = [...document.querySelectorAll<HTMLElement>(".keypad[data-open]")];
  return open[open.findIndex((keypad) => keypad.contains(from)) + 1];
}

function Side({ board, color }: { board: Fixture; color: Color }) {
  const { score } = board[color];
  return (
    <td class={`seat-${color} ${board.winner === color ? "victor" : ""}`}>
      <div>
        <span class={`side ${color}`} />
        <Name person={board[color]} rated />
        {score !== undefined && <small title={t.points}>({halves(score)})</small>}
      </div>
    </td>
  );
}

function Outcome({ board: { result, gameId } }: { board: Fixture }) {
  const text = result ? notation(result) : gameId && t.playing;
  const isOnKeypad = !result || RESULTS.includes(result);
  return (
    <b class={isOnKeypad ? "plain-result" : undefined}>
      {gameId ? <a href={`/game/${gameId}`}>{text}</a> : text}
    </b>
  );
}

function Remarks({ board: { clock, colorsByLot, ruled, gameId } }: { board: Fixture }) {
  const isArmageddon = clock.blackInitial !== undefined;
  const notes = [isArmageddon && "Armageddon", colorsByLot && arbiter.byLot];
  return (
    <span>
      {timeControl(clock)}
      {isArmageddon && clock.increment > 0 && `+${clock.increment}`}{" "}
      <small>{[...notes, ruled && gameId && arbiter.ruled].filter(Boolean).join(", ")}</small>
    </span>
  );
}

interface KeypadProps {
  label: string;
  board: Fixture;
  enter: (board: Fixture, result: Verdict, from: Element) => void;
}

function Keypad({ label, board, enter }: KeypadProps) {
  function type(event: KeyboardEvent) {
    const result = KEYS[event.key];
    if (!result || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    enter(board, result, event.currentTarget as Element);
  }
  return (
    <fieldset
      class="keypad choices"
      aria-label={label}
      tabIndex={-1}
      data-open={board.result ? undefined : ""}
      onKeyDown={type}
    >
      {RESULTS.map((result) => (
        <button
          key={result}
          type="button"
          aria-pressed={result === board.result}
          onClick={(event) => enter(board, result, event.currentTarget)}
        >
          {notation(result)}
        </button>
      ))}
    </fieldset>
  );
}
