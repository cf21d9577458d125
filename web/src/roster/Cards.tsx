import "./cards.css";
import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { language } from "../i18n/texts";
import type { PrintedCard } from "../net/contract";
import { post } from "../net/http";
import { notify } from "../shell/notices";
import torch from "../ui/torch.svg";
import { t } from "./text";

/** The server cannot show these again, so they outlive a visit to another page. */
export const freshCards = signal<PrintedCard[]>([]);

/** For those named, or else for all who have no way in. */
export async function makeCards(usernames?: string[]): Promise<void> {
  const made: PrintedCard[] = [];
  try {
    let batch: { cards: PrintedCard[]; remaining: number };
    do {
      batch = await post("/api/roster/cards", { usernames });
      made.push(...batch.cards);
    } while (batch.remaining > 0 && batch.cards.length > 0);
    if (made.length === 0) notify(t.noCardNeeded);
  } finally {
    freshCards.value = made;
  }
}

export function Cards() {
  const cards = freshCards.value;
  const printer = useRef<HTMLButtonElement>(null);
  useEffect(() => printer.current?.focus(), []);
  const isLocal = /^\w+:\/\/(localhost|127\.|\[::1\])/.test(cards[0]?.url ?? "");
  return (
    <div class="stack cards">
      <div class="stack screen-only">
        <h1>{t.cards}</h1>
        <p class="note">{t.shownOnce}</p>
        {isLocal && (
          <p class="soft">
            {t.localOnly} <code>--host 0.0.0.0</code>
          </p>
        )}
        <div class="row">
          <button ref={printer} type="button" class="primary" onClick={() => print()}>
            {t.print}
          </button>
          <button type="button" onClick={() => (freshCards.value = [])}>
            {t.done}
          </button>
        </div>
      </div>
      <ul aria-label={t.cards}>
        {cards.map((card) => (
          <SignInCard key={card.code} card={card} />
        ))}
      </ul>
    </div>
  );
}

function SignInCard({ card }: { card: PrintedCard }) {
  const date = new Date(card.expiresAt).toLocaleDateString(language.value, { dateStyle: "long" });
  return (
    <li class="sign-in-card">
      <h2>
        <img src={torch} alt="" width="22" height="22" /> {card.name}
      </h2>
      <dl>
        <dt>{t.username}</dt>
        <dd>{card.username}</dd>
        <dt>{t.password}</dt>
        <dd>
          <code>{card.code}</code>
        </dd>
      </dl>
      <img src={`data:image/svg+xml,${encodeURIComponent(card.qr)}`} alt={t.qr(card)} />
      <p>
        {t.howTo({ site: new URL(card.url).origin })}
        <br />
        {t.until({ date })}
      </p>
    </li>
  );
}
