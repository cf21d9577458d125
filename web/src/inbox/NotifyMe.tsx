import { askToNotify, canNotify, isNotifying } from "../shell/attention";
import { Action } from "../ui/Action";
import { t } from "./text";

/** Shown until the browser has been asked. */
export default function NotifyMe() {
  if (!canNotify || isNotifying() || Notification.permission !== "default") return null;
  return (
    <Action class="link" run={askToNotify}>
      {t.notifyMe}
    </Action>
  );
}
