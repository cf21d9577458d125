/** A game as the server last told it, plus the reader's move that it has yet to confirm. */

import { batch, effect, signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { texts } from "../i18n/texts";
import type { Color, IfDrawn } from "../net/contract";
import { connection, isLost, on, send } from "../net/socket";
import type { Frames, GameEvent, Snapshot, Worth } from "../net/types";
import { complain, notify } from "../shell/notices";
import { chargedSide, remainingMs, turnAfter } from "./clock";
import { MoveQueue, RESEND_MS } from "./MoveQueue";

export type Command =
  | "abort"
  | "berserk"
  | "claim"
  | "declineDraw"
  | "declineTakeback"
  | "draw"
  | "resign"
  | "takeback";

const t = texts({
  neverPlayed: [
    "Your last move did not reach the server in time, and was not played.",
    "Votre dernier coup n’est pas parvenu à temps au serveur : il n’a pas été joué.",
  ],
});

export const other = (color: Color): Color => (color === "white" ? "black" : "white");

/** When the reader last came back from another tab or window. An event’s review counts it. */
let cameBackAt = 0;
addEventListener("focus", () => {
  cameBackAt = performance.now();
});

export class LiveGame {
  /** `at` is when its clocks were heard, on `performance.now()`. */
  readonly state = signal<(Snapshot & { at: number }) | undefined>(undefined);
  readonly queue: MoveQueue;
  readonly missing = signal(false);
  readonly ifDrawn = signal<IfDrawn[]>([]);
  readonly worth = signal<Worth>({});
  /** When the reader may claim the game from an absent opponent, on `performance.now()`. */
  readonly claimAt = signal<number | undefined>(undefined);
  holders = 0;
  private turnSince = 0;
  private heardOn = 0;

  constructor(readonly id: string) {
    this.queue = new MoveQueue(
      id,
      (move) => send({ type: "move", game: id, ...move }) && !isLost.peek(),
    );
  }

  get moves(): string[] {
    const [moves, mine] = [this.state.value?.moves ?? [], this.queue.waiting.value];
    return mine ? [...moves, mine.uci] : moves;
  }

  get isInPlay(): boolean {
    return this.state.value?.status === "started";
  }

  /** The side whose clock is running down. It waits for a move on its way, but not for long. */
  get running(): Color | undefined {
    const state = this.state.value;
    return state && this.queue.waiting.value?.leftAt === undefined ? chargedSide(state) : undefined;
  }

  remainingMs(color: Color): number {
    const state = this.state.value;
    const now = this.queue.waiting.value?.leftAt ?? performance.now();
    return state ? remainingMs(state, color, now) : 0;
  }

  move(uci: string): void {
    const state = this.state.peek();
    if (!state || !this.isInPlay) return;
    const thinkMs = Math.round(performance.now() - this.turnSince);
    const leftTab = cameBackAt > this.turnSince || undefined;
    this.queue.push({
      uci,
      ply: state.moves.length + 1,
      thinkMs,
      leftTab,
      takebacks: state.takebacks,
    });
  }

  command(type: Command, fields = {}): void {
    if (!send({ type, game: this.id, ...fields })) complain({ code: "offline" });
  }

  /** Asks for a snapshot, which heals anything that was missed. */
  watch(): void {
    send({ type: "watch", game: this.id });
  }

  load(snapshot: Snapshot): void {
    this.missing.value = false;
    if (snapshot.seq >= (this.state.peek()?.seq ?? 0) || this.isFromEarlierConnection) {
      this.store(snapshot);
    }
    this.heardOn = connection.peek();
    this.queue.flush();
  }

  apply(event: GameEvent, change: (state: Snapshot) => Partial<Snapshot>): void {
    const state = this.state.peek();
    if (!state || event.seq < state.seq) return;
    const { seq, wtime, btime, countdown } = event;
    if (seq > state.seq + 1) this.watch();
    else
      this.store({ ...state, ...(seq > state.seq && change(state)), seq, wtime, btime, countdown });
  }

  refuse({ request, code, error }: Frames["error"]): void {
    if (code === "tryAgain" && request === "move") return;
    if (request === "watch") {
      if (code === "noSuchGame") this.missing.value = true;
      else setTimeout(() => this.holders && this.watch(), RESEND_MS);
    } else if (request === "move") {
      this.queue.clear();
      this.watch();
      if (code !== "gameOver") complain({ code, error });
    } else if (request !== "boardLate") complain({ code, error });
  }

  /** A server restored from a backup may know less than it once told us. */
  private get isFromEarlierConnection(): boolean {
    return this.heardOn !== connection.peek();
  }

  private store(next: Snapshot): void {
    const at = performance.now();
    if (next.moves.length !== this.state.peek()?.moves.length) this.turnSince = at;
    batch(() => {
      if (!this.state.peek()) this.queue.restore();
      this.state.value = { ...next, at };
      if (this.queue.settle(next.moves, next.status === "started")) notify(t.neverPlayed);
    });
  }
}

const followed = new Map<string, LiveGame>();

export function liveGame(id: string): LiveGame {
  const game = followed.get(id) ?? new LiveGame(id);
  followed.set(id, game);
  return game;
}

/** Follows a game until the function returned is called. */
export function hold(game: LiveGame): () => void {
  followed.set(game.id, game);
  if (game.holders++ === 0 && !game.state.peek()) game.watch();
  // Let go a moment later, so that a game passes from one page to the next without a new snapshot.
  return () =>
    void setTimeout(() => {
      if (--game.holders > 0) return;
      followed.delete(game.id);
      send({ type: "unwatch", game: game.id });
    }, RESEND_MS);
}

export function useGame(id: string): LiveGame {
  const game = useMemo(() => liveGame(id), [id]);
  useLayoutEffect(() => hold(game), [game]);
  return game;
}

effect(() => {
  if (connection.value) for (const game of followed.values()) game.watch();
});

function about<T extends keyof Frames>(type: T, act: (game: LiveGame, frame: Frames[T]) => void) {
  on(type, (frame) => {
    const game = followed.get((frame as { game?: string }).game ?? "");
    if (game) act(game, frame);
  });
}

about("game", (game, snapshot) => game.load(snapshot));
about("error", (game, refusal) => game.refuse(refusal));
about("ack", (game) => game.queue.waiting.peek() && game.watch());
about("clock", (game, event) => game.apply(event, () => ({})));
about("drawOffer", (game, event) => game.apply(event, () => ({ drawOffer: event.color })));
about("drawDecline", (game, event) => game.apply(event, () => ({ drawOffer: undefined })));
about("takebackOffer", (game, event) => game.apply(event, () => ({ takebackOffer: event.color })));
about("takebackDecline", (game, event) => game.apply(event, () => ({ takebackOffer: undefined })));
about("takeback", (game, event) =>
  game.apply(event, ({ moves }) => ({
    moves: moves.slice(0, event.ply),
    takebacks: event.takebacks,
    takebackOffer: undefined,
    drawOffer: undefined,
  })),
);
about("berserk", (game, event) =>
  game.apply(event, (state) => ({ [event.color]: { ...state[event.color], berserk: true } })),
);
about("move", (game, event) =>
  game.apply(event, ({ moves, drawOffer, initialFen }) => ({
    moves: [...moves, event.uci],
    takebackOffer: undefined,
    drawOffer: drawOffer === turnAfter(moves.length, { initialFen }) ? drawOffer : undefined,
  })),
);
about("gameEnd", (game, { status, winner, reason, rated, ...event }) =>
  game.apply(event, (state) => ({
    status,
    winner,
    reason,
    rated: rated ?? state.rated,
    drawOffer: undefined,
  })),
);
about("score", (game, worth) => (game.worth.value = { ...game.worth.peek(), ...worth }));
about(
  "rating",
  (game, { ratingDiff }) => (game.worth.value = { ...game.worth.peek(), ratingDiff }),
);
about("opponentGone", (game, { gone, claimWinInSeconds = 0 }) => {
  game.claimAt.value = gone ? performance.now() + claimWinInSeconds * 1000 : undefined;
});
