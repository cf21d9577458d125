/** The reader's move, from when it is made until the server confirms it. It outlives a reload. */
import { signal } from "@preact/signals";

export const RESEND_MS = 1000;
/** Past this, a move is not merely on its way. */
export const USUAL_TRIP_MS = 600;

export interface Move {
  uci: string;
  ply: number;
  thinkMs: number;
  leftTab?: true;
  /** How many there had been, in a game that allows them: a takeback uses plies again. */
  takebacks?: number;
}

export class MoveQueue {
  /** `leftAt`, on `performance.now()`, is there only while the move is on its way. */
  readonly waiting = signal<(Move & { leftAt?: number }) | undefined>(undefined);
  private resend = 0;
  private doubt = 0;

  /** `send` says whether the frame left. */
  constructor(
    private readonly game: string,
    private readonly send: (move: Move) => boolean,
  ) {}

  /** The server may not have the move, so the mover's clock is still running. */
  get isUnsent(): boolean {
    return this.waiting.value !== undefined && this.waiting.value.leftAt === undefined;
  }

  push(move: Move): void {
    if (this.waiting.peek()) return;
    this.keep(move);
    const hasLeft = this.transmit(move);
    this.waiting.value = hasLeft ? { ...move, leftAt: performance.now() } : move;
    if (hasLeft) this.doubt = setTimeout(() => (this.waiting.value = move), USUAL_TRIP_MS);
  }

  /** Sends at once the move that waits. */
  flush(): void {
    const move = this.waiting.peek();
    if (move) this.transmit(move);
  }

  /** Takes up the move that was waiting when the page was last left. */
  restore(): void {
    try {
      this.waiting.value = JSON.parse(sessionStorage.getItem(this.key) ?? "null") ?? undefined;
    } catch {}
  }

  /** Hears the moves that the server has. Gives the reader's if it will now never be played. */
  settle(moves: string[], isInPlay: boolean): Move | undefined {
    const move = this.waiting.peek();
    if (!move || (isInPlay && moves.length + 1 === move.ply)) return undefined;
    const isLost = this.isUnsent && moves[move.ply - 1] !== move.uci;
    this.clear();
    return isLost ? move : undefined;
  }

  clear(): void {
    clearTimeout(this.resend);
    clearTimeout(this.doubt);
    this.waiting.value = undefined;
    this.keep(undefined);
  }

  /** It carries its ply, so the server plays it once however often it comes. */
  private transmit({ uci, ply, thinkMs, leftTab, takebacks }: Move): boolean {
    clearTimeout(this.resend);
    this.resend = setTimeout(() => this.flush(), RESEND_MS);
    return this.send({ uci, ply, thinkMs, takebacks, ...(leftTab && { leftTab }) });
  }

  private get key(): string {
    return `move ${this.game}`;
  }

  /** Storage may be switched off. */
  private keep(move: Move | undefined): void {
    try {
      if (move) sessionStorage.setItem(this.key, JSON.stringify(move));
      else sessionStorage.removeItem(this.key);
    } catch {}
  }
}
