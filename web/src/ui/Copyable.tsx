import { useRef, useState } from "preact/hooks";
import { t } from "./text";

export function Copyable({ label, value }: { label: string; value: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  function copy() {
    field.current?.select();
    // A club's network is plain HTTP, where browsers withhold the clipboard interface.
    if (!navigator.clipboard) document.execCommand("copy") && setCopied(value);
    else navigator.clipboard.writeText(value).then(() => setCopied(value), console.warn);
  }
  return (
    <div class="inline">
      <label class="field">
        <span>{label}</span>
        <input ref={field} readOnly value={value} onFocus={(e) => e.currentTarget.select()} />
      </label>
      <button type="button" onClick={copy} aria-live="polite">
        {copied === value ? t.copied : t.copy}
      </button>
    </div>
  );
}
