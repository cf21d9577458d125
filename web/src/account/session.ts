import { computed, effect, signal } from "@preact/signals";
import type { OwnAccount } from "../net/contract";
import { get, post, type Refusal } from "../net/http";
import { connect, connection, disconnect, dismissals, isLost } from "../net/socket";
import { remembered } from "../shell/preferences";
import { loadSite, site } from "../site/site";

/** Null for a visitor; undefined until it is known. */
export const account = signal<OwnAccount | null | undefined>(undefined);

/** A visitor to a members-only site. */
export const isShutOut = computed(() => site.value.membersOnly && account.value === null);

/** `name:password` of the guest account made here, so that its owner can set a real password. */
const guest = remembered<string>("guest", "");

export async function loadAccount(): Promise<void> {
  try {
    // The server says whether a cookie came, which spares visitors a request that must fail.
    const mayBeKnown = account.peek() || document.documentElement.dataset.session !== "none";
    account.value = mayBeKnown ? await get<OwnAccount>("/api/account") : null;
  } catch (refusal) {
    if ((refusal as Refusal).status === 401) account.value = null;
    else setTimeout(loadAccount, 2000);
  }
}

/** The other tabs of this browser, which share its cookie. */
const tabs = new BroadcastChannel("session");

/** Notices a sign-out or a sign-in made elsewhere. The server ends the socket of a dead session. */
export function followSession(): void {
  connection.subscribe((count) => count > 1 && account.peek() && checkSession());
  tabs.onmessage = checkSession;
  isShutOut.subscribe((isOut) => {
    if (!isOut) return;
    disconnect();
    isLost.value = false;
  });
  dismissals.subscribe((count) => count && checkDoor());
  // A members-only site refuses the socket of a dead session, and a browser does not say so.
  isLost.subscribe((lost) => lost && site.peek().membersOnly && checkDoor());
}

async function checkDoor(): Promise<void> {
  await loadSite().catch(() => {});
  if (site.peek().membersOnly && account.peek()) await checkSession();
}

async function checkSession(): Promise<void> {
  const known = account.peek();
  const now = await get<OwnAccount>("/api/account").catch((refusal: Refusal) =>
    refusal.status === 401 ? null : undefined,
  );
  if (now === undefined || known !== account.peek()) return;
  // A real page load, so that nothing of the account is left in memory.
  if (known && now?.id !== known.id) return location.reload();
  if (now && !known) welcome();
  account.value = now;
}

/** The account, once it is known whether there is one. */
export function knownAccount(): Promise<OwnAccount | null> {
  return new Promise((resolve) => {
    effect(function (this: { dispose: () => void }) {
      if (account.value === undefined) return;
      resolve(account.value);
      this.dispose();
    });
  });
}

export async function openSession(route: "signup" | "login", fields: object): Promise<void> {
  const opened = await post<OwnAccount>(`/api/account/${route}`, fields);
  welcome();
  account.value = opened;
  tabs.postMessage("opened");
}

function welcome(): void {
  connect();
  loadSite().catch(() => {});
}

export async function becomeGuest(): Promise<void> {
  const [number = 0, ...secret] = crypto.getRandomValues(new Uint32Array(6));
  const [username, password] = [`Guest${10000 + (number % 90000)}`, secret.join("")];
  try {
    await openSession("signup", { username, password });
    guest.value = `${username}:${password}`;
  } catch (refusal) {
    if ((refusal as Refusal).code !== "usernameTaken") throw refusal;
    await becomeGuest();
  }
}

/** The password that a guest never saw. */
export function guestPassword(): string | undefined {
  const [name, password] = guest.value.split(":");
  return name === account.value?.username ? password : undefined;
}

export async function changePassword(fields: object): Promise<void> {
  await post("/api/account/password", { oldPassword: guestPassword(), ...fields });
  if (guestPassword()) guest.value = "";
  await loadAccount();
}

export async function signOut(): Promise<void> {
  // Cut off by the server, the socket would connect again and reload what is no longer ours.
  disconnect();
  await post("/api/account/logout").catch((refusal) => {
    connect();
    throw refusal;
  });
  // A real page load, so that nothing of the account is left in memory.
  location.assign("/");
}

/** Whether the reader enters players outright, and makes rulings that move ratings. */
export function isTrusted(): boolean {
  return Boolean(account.value?.admin || account.value?.arbiter);
}

export function isMe(name: string): boolean {
  return account.value?.id === name.toLowerCase();
}
