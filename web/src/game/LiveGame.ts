/** A game as the server last told it, plus the reader's move that it has yet to confirm. */
import { batch, effect, signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { connection, on, send } from "../net/socket";
import type { Color, Frames, GameEvent, IfDrawn, Snapshot, Worth } from "../net/types";
import { complain } from "../shell/notices";

const RESEND_MS = 1000;

interface Unconfirmed {
  uci: string;
  ply: number;
  thinkMs: number;
  at: number;
}

export const other = (color: Color): Color => (color === "white" ? "black" : "white");
export const turnAfter = (plies: number): Color => (plies % 2 ? "black" : "white");

export class LiveGame {
  /** `at` is when its clocks were heard, on `performance.now()`. */
  readonly state = signal<(Snapshot & { at: number }) | undefined>(undefined);
  readonly unconfirmed = signal<Unconfirmed | undefined>(undefined);
  readonly missing = signal(false);
  readonly ifDrawn = signal<IfDrawn>([]);
  readonly worth = signal<Worth>({});
  /** When the reader may claim the game from an absent opponent, on `performance.now()`. */
  readonly claimAt = signal<number | undefined>(undefined);
  holders = 0;
  private resend = 0;
  private turnSince = 0;
  private heardOn = 0;

  constructor(readonly id: string) {}

  get moves(): string[] {
    const [moves, mine] = [this.state.value?.moves ?? [], this.unconfirmed.value];
    return mine ? [...moves, mine.uci] : moves;
  }

  get isInPlay(): boolean {
    return this.state.value?.status === "started";
  }

  /** The side whose clock is running down. It stops as the reader moves, not a round trip later. */
  get running(): Color | undefined {
    const plies = this.state.value?.moves.length ?? 0;
    return this.isInPlay && plies >= 2 && !this.unconfirmed.value ? turnAfter(plies) : undefined;
  }

  remainingMs(color: Color): number {
    const state = this.state.value;
    if (!state) return 0;
    const plies = state.moves.length;
    const isCharged = this.isInPlay && plies >= 2 && turnAfter(plies) === color;
    const spentMs = isCharged ? (this.unconfirmed.value?.at ?? performance.now()) - state.at : 0;
    return Math.max(0, (color === "white" ? state.wtime : state.btime) - Math.max(0, spentMs));
  }

  move(uci: string): void {
    const state = this.state.peek();
    if (!state || !this.isInPlay || this.unconfirmed.peek()) return;
    const at = performance.now();
    const thinkMs = Math.round(at - this.turnSince);
    this.unconfirmed.value = { uci, ply: state.moves.length + 1, thinkMs, at };
    this.sendMove();
  }

  command(type: string, fields: object = {}): void {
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
    this.sendMove();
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
      this.unconfirmed.value = undefined;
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
      this.state.value = { ...next, at };
      if (next.status !== "started" || next.moves.length + 1 !== this.unconfirmed.peek()?.ply) {
        this.unconfirmed.value = undefined;
      }
    });
  }

  /** Until it is confirmed. It carries its ply, so the server plays it once however often it comes. */
  private sendMove(): void {
    clearTimeout(this.resend);
    const move = this.unconfirmed.peek();
    if (!move) return;
    send({ type: "move", game: this.id, uci: move.uci, ply: move.ply, thinkMs: move.thinkMs });
    this.resend = setTimeout(() => this.sendMove(), RESEND_MS);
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
about("ack", (game) => game.unconfirmed.peek() && game.watch());
about("clock", (game, event) => game.apply(event, () => ({})));
about("drawOffer", (game, event) => game.apply(event, () => ({ drawOffer: event.color })));
about("drawDecline", (game, event) => game.apply(event, () => ({ drawOffer: undefined })));
about("berserk", (game, event) =>
  game.apply(event, (state) => ({ [event.color]: { ...state[event.color], berserk: true } })),
);
about("move", (game, event) =>
  game.apply(event, ({ moves, drawOffer }) => ({
    moves: [...moves, event.uci],
    drawOffer: drawOffer === turnAfter(moves.length) ? drawOffer : undefined,
  })),
);
about("gameEnd", (game, { status, winner, reason, ...event }) =>
  game.apply(event, () => ({ status, winner, reason, drawOffer: undefined })),
);
about("score", (game, worth) => (game.worth.value = { ...game.worth.peek(), ...worth }));
about(
  "rating",
  (game, { ratingDiff }) => (game.worth.value = { ...game.worth.peek(), ratingDiff }),
);
about("opponentGone", (game, { gone, claimWinInSeconds = 0 }) => {
  game.claimAt.value = gone ? performance.now() + claimWinInSeconds * 1000 : undefined;
});
