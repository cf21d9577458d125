import { useState } from "preact/hooks";
import { texts } from "../i18n/texts";
import { IconButton } from "../ui/Icon";
import { lazy } from "../ui/Lazy";

const t = texts({ title: ["Preferences", "Préférences"] });

const Preferences = lazy(() => import("./Preferences"));

export function PreferencesButton({ asIcon = false }) {
  const [isOpen, setOpen] = useState(false);
  const open = () => setOpen(true);
  return (
    <>
      {asIcon ? (
        <IconButton name="cog" label={t.title} onClick={open} />
      ) : (
        <button type="button" class="link" onClick={open}>
          {t.title}
        </button>
      )}
      {isOpen && <Preferences title={t.title} onClose={() => setOpen(false)} />}
    </>
  );
}
