import { useEffect, useRef, useState } from "preact/hooks";
import { word } from "../i18n/texts";
import type { Color } from "../net/contract";
import { useServerNow } from "../net/hooks";
import type { Snapshot } from "../net/types";
import { Icon, IconButton } from "../ui/Icon";
import { turnAfter } from "./clock";
import { type Command, type LiveGame, other } from "./LiveGame";
import { reasons, t } from "./text";

interface Props {
  game: LiveGame;
  state: Snapshot;
  mine: Color;
}

export function FirstMove({ game, mine }: { game: LiveGame; mine?: Color }) {
  const state = game.state.value;
  useServerNow(state?.countdown === undefined ? 0 : 250);
  if (state?.countdown === undefined || game.queue.waiting.value?.leftAt !== undefined) return null;
  const n = Math.max(0, Math.ceil((state.countdown - performance.now() + state.at) / 1000));
  const turn = turnAfter(state.moves.length, state);
  return (
    <p class={`first-move ${turn === mine ? "note" : "soft"}`} role="timer">
      {turn === mine ? t.yourFirstMove({ n }) : t.theirFirstMove({ n, name: state[turn].name })}
    </p>
  );
}

export function Controls({ game, state, mine }: Props) {
  const [asking, setAsking] = useState<"draw" | "resign">();
  const isOpening = state.moves.length < 2;
  const hasMoved = state.moves.length > Number(turnAfter(0, state) !== mine);
  const drawWorth = useDrawWorth(game, state);
  const order = (type: Command) => () => {
    game.command(type);
    setAsking(undefined);
  };
  return (
    <>
      {state.drawOffer === other(mine) && (
        <div class="note stack">
          <p>
            <b>{t.offersDraw({ name: state[other(mine)].name })}</b> {drawWorth}
          </p>
          <div class="actions">
            <button type="button" onClick={order("draw")}>
              {t.accept}
            </button>
            <button type="button" onClick={order("declineDraw")}>
              {t.decline}
            </button>
          </div>
        </div>
      )}
      {state.drawOffer === mine && <p class="soft">{t.drawOffered}</p>}
      {state.takebackOffer === other(mine) && (
        <div class="note stack">
          <b>{t.asksTakeback({ name: state[other(mine)].name })}</b>
          <div class="actions">
            <button type="button" onClick={order("takeback")}>
              {t.accept}
            </button>
            <button type="button" onClick={order("declineTakeback")}>
              {t.decline}
            </button>
          </div>
        </div>
      )}
      {state.takebackOffer === mine && (
        <p class="soft">
          {t.takebackAsked}{" "}
          <button type="button" class="link" onClick={order("declineTakeback")}>
            {t.withdraw}
          </button>
        </p>
      )}
      <Claim game={game} mayClaim={!isOpening && turnAfter(state.moves.length, state) !== mine} />
      {asking ? (
        <Confirmation
          warning={asking === "draw" ? drawWorth : undefined}
          label={asking === "draw" ? t.offerDraw : t.reallyResign}
          yes={order(asking)}
          no={() => setAsking(undefined)}
        />
      ) : (
        <div class="actions">
          {state.takebacks !== undefined && (
            <IconButton
              name="undo"
              label={t.takeback}
              disabled={!hasMoved || state.takebackOffer !== undefined}
              onClick={order("takeback")}
            />
          )}
          {isOpening && state.berserkable && !state[mine].berserk ? (
            <button key="berserk" type="button" title={t.berserkHint} onClick={order("berserk")}>
              <Icon name="berserk" /> {t.berserk}
            </button>
          ) : (
            <button
              key="draw"
              type="button"
              title={drawWorth}
              disabled={isOpening || state.drawOffer !== undefined}
              onClick={() => setAsking("draw")}
            >
              <span aria-hidden="true">½</span> {t.draw}
            </button>
          )}
          {isOpening && state.abortable ? (
            <button type="button" onClick={order("abort")}>
              {t.abort}
            </button>
          ) : (
            <button type="button" onClick={() => setAsking("resign")}>
              <Icon name="flag" /> {t.resign}
            </button>
          )}
        </div>
      )}
    </>
  );
}

function useDrawWorth(game: LiveGame, state: Snapshot): string | undefined {
  if (state.clock.blackInitial !== undefined) return t.drawIsBlacks;
  const worth = game.ifDrawn.value.findLast(({ fromPly }) => fromPly <= state.moves.length);
  if (worth?.points === undefined) return undefined;
  return t.drawWorth({ n: worth.points, why: word(reasons, worth.reason) ?? worth.text ?? "" });
}

/** For a player who has chosen to confirm each move. */
export function ConfirmMove({ move, yes, no }: { move: string; yes: () => void; no: () => void }) {
  return <Confirmation label={t.confirmMove({ move })} otherwise={t.otherMove} yes={yes} no={no} />;
}

interface Question {
  otherwise?: string;
  warning?: string;
  label: string;
  yes: () => void;
  no: () => void;
}

/** In place rather than modal: the clock runs, and the board must stay within reach. */
function Confirmation({ warning, label, otherwise = t.playOn, yes, no }: Question) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current?.focus({ preventScroll: true }), []);
  return (
    <>
      {warning && (
        <p id="warning" class="note">
          {warning}
        </p>
      )}
      <div class="actions">
        <button
          ref={button}
          type="button"
          class="primary"
          aria-describedby={warning && "warning"}
          onClick={yes}
        >
          {label}
        </button>
        <button type="button" onClick={no}>
          {otherwise}
        </button>
      </div>
    </>
  );
}

function Claim({ game, mayClaim }: { game: LiveGame; mayClaim: boolean }) {
  const claimAt = game.claimAt.value;
  useServerNow(claimAt === undefined ? 0 : 250);
  if (claimAt === undefined || !mayClaim) return null;
  const n = Math.ceil((claimAt - performance.now()) / 1000);
  if (n > 0) return <p class="note">{t.gone({ n })}</p>;
  return (
    <div class="note stack" role="status">
      {t.goneLong}
      <div class="actions">
        <button type="button" onClick={() => game.command("claim")}>
          {t.claimWin}
        </button>
        <button type="button" onClick={() => game.command("claim", { draw: true })}>
          {t.claimDraw}
        </button>
      </div>
    </div>
  );
}
