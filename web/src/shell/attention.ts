/** Calls a reader who may be looking elsewhere: by sound, by voice and, if allowed, by the system. */
import { site } from "../site/site";
import { navigate } from "./navigation";
import { announce } from "./notices";
import notifier from "./notifier.js?url";
import { notifications } from "./preferences";
import { play } from "./sounds";

/** Browsers offer notifications only over HTTPS, and on localhost. */
export const canNotify = "Notification" in globalThis && globalThis.isSecureContext;

export function isNotifying(): boolean {
  return notifications.value === "on" && canNotify && Notification.permission === "granted";
}

/** Whether the browser agreed. It must be asked in answer to a press. */
export async function askToNotify(): Promise<boolean> {
  notifications.value = "off";
  if ((await Notification.requestPermission()) === "granted") notifications.value = "on";
  return isNotifying();
}

/** `path` is where a press on the notification leads. Several tabs show one between them. */
export function call(text: string, path: string, sound: "notice" | "start" = "notice"): void {
  play(sound);
  announce(text);
  if (isNotifying() && !document.hasFocus()) show(text, path).catch(console.warn);
}

async function show(body: string, path: string): Promise<void> {
  const options = { body, tag: body, icon: "/assets/icon-192.png", data: path };
  try {
    const shown = new Notification(site.peek().name, options);
    shown.onclick = () => {
      focus();
      navigate(path);
      shown.close();
    };
  } catch {
    // Phones take them only from a service worker.
    const registration = await navigator.serviceWorker.register(notifier);
    const worker = registration.installing ?? registration.waiting;
    while (worker && !registration.active) {
      await new Promise((changed) => worker.addEventListener("statechange", changed));
    }
    navigator.serviceWorker.onmessage = ({ data }) => navigate(data);
    await registration.showNotification(site.peek().name, options);
  }
}
