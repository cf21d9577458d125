import "../site/site.css";
import { navigate, useTitle } from "../shell/navigation";
import { notify } from "../shell/notices";
import { Field, Form, type Values } from "../ui/Form";
import AccountPage from "./AccountPage";
import { account, changePassword, guestPassword } from "./session";
import { t } from "./text";

/** Where a reset link leads, and where a guest keeps their account. */
export default function NewPasswordPage() {
  const me = account.value;
  useTitle(t.choosePassword);
  if (!me || (me.hasPassword && !guestPassword())) return <AccountPage />;
  async function save(fields: Values) {
    await changePassword(fields);
    notify(t.passwordSaved);
    navigate("/", { replace: true });
  }
  return (
    <div class="door card stack">
      <h1>{t.choosePassword}</h1>
      <p class="soft">{t.signsInAs({ name: me.username })}</p>
      <Form submit={save}>
        <input hidden readOnly autocomplete="username" value={me.username} />
        <Field
          name="newPassword"
          type="password"
          label={t.newPassword}
          autocomplete="new-password"
          required
        />
        <button type="submit" class="primary">
          {t.savePassword}
        </button>
      </Form>
    </div>
  );
}
