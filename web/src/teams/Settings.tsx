import { useState } from "preact/hooks";
import type { TeamDetails } from "../net/contract";
import { post } from "../net/http";
import { Dialog } from "../ui/Dialog";
import { Check, Field, Form, type Values } from "../ui/Form";
import { t } from "./text";

interface Props {
  /** Without one, a team is created. */
  team?: TeamDetails;
  onSaved: (team: TeamDetails) => void;
  onClose: () => void;
}

export function Settings({ team, onSaved, onClose }: Props) {
  const initial = {
    description: team?.description,
    vetted: team?.open === false,
    locked: team?.hasPassword,
  };
  const [isLocked, setLocked] = useState(Boolean(initial.locked));
  async function save({ name, description, vetted, locked, password }: Values) {
    const fields = { name, description, open: !vetted, password: locked ? password || null : "" };
    onSaved(await post<TeamDetails>(team ? `/api/team/${team.id}` : "/api/team", fields));
    onClose();
  }
  return (
    <Dialog title={team ? t.settings : t.new} onClose={onClose}>
      <Form initial={initial} submit={save}>
        {!team && <Field name="name" label={t.name} hint={t.nameHint} maxLength={60} required />}
        <Field name="description" type="lines" label={t.description} maxLength={2000} />
        <Check name="vetted" label={t.vetted} />
        <Check name="locked" label={t.locked} onChange={setLocked} />
        {isLocked && (
          <Field
            name="password"
            label={t.password}
            hint={team?.hasPassword ? t.passwordKept : undefined}
            required={!team?.hasPassword}
            maxLength={100}
            autocomplete="off"
            autocapitalize="off"
          />
        )}
        <button type="submit" class="primary">
          {team ? t.save : t.create}
        </button>
      </Form>
    </Dialog>
  );
}
