/**
 * A press often puts another button under the pointer or the focus: Draw gives way to its
 * confirmation, and Join to Pause. The rest of a double click, or of a held key, was not meant for it.
 */
export function ignoreStrayPresses(): void {
  let first: { button: Element; label: string | null } | undefined;

  function onClick(event: MouseEvent) {
    const button = (event.target as Element).closest?.("button, a.button");
    if (event.detail < 2) {
      first = button ? { button, label: button.textContent } : undefined;
    } else if (first && button && (button !== first.button || button.textContent !== first.label)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }

  function onKey(event: KeyboardEvent) {
    const isButton = event.target instanceof HTMLButtonElement;
    if (event.repeat && event.key === "Enter" && isButton) event.preventDefault();
  }

  document.addEventListener("click", onClick, true);
  document.addEventListener("keydown", onKey, true);
}
