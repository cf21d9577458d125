import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Form, type Values } from "../ui/Form";

interface Props {
  label: string;
  title?: string;
  /** On the button that sends, if not `label`. */
  verb?: string;
  class?: string;
  submit: (values: Values) => Promise<unknown>;
  children: ComponentChildren;
}

/** A button that asks for some fields before it acts. */
export function Ask({ label, title = label, verb = label, submit, children, ...rest }: Props) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)} {...rest}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={close}>
          <Form submit={(values) => submit(values).then(close)}>
            {children}
            <button type="submit" class="primary">
              {verb}
            </button>
          </Form>
        </Dialog>
      )}
    </>
  );
}
