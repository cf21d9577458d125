import type { OwnAccount } from "../net/contract";
import { post } from "../net/http";
import { connect, disconnect } from "../net/socket";
import { Field, type Values } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { Ask } from "./Ask";
import { Block } from "./Report";
import { t } from "./text";

export function OwnData({ me }: { me: OwnAccount }) {
  return (
    <>
      {me.blocking && (
        <section class="card stack">
          <h2>{t.blocked}</h2>
          {me.blocking.map((name) => (
            <div key={name} class="spread">
              <b>{name}</b>
              <Block name={name} />
            </div>
          ))}
        </section>
      )}
      <section class="card stack">
        <h2>{t.yourData}</h2>
        <div class="row">
          <a class="button" href="/api/account/export" download>
            <Icon name="download" /> {t.download}
          </a>
          <DeleteAccount name={me.username} label={t.deleteOwn} api="/api/account/delete" />
        </div>
      </section>
    </>
  );
}

export function DeleteAccount({ name, label, api }: { name: string; label: string; api: string }) {
  async function send(values: Values) {
    // Cut off by the server, the socket would reload the page before the answer has come.
    disconnect();
    await post(api, values).catch((refusal) => {
      connect();
      throw refusal;
    });
    location.assign("/");
  }
  return (
    <Ask label={label} submit={send}>
      <p>{t.deleteHint}</p>
      <Field
        name="confirm"
        label={t.confirm({ name })}
        required
        autocomplete="off"
        autocapitalize="off"
      />
    </Ask>
  );
}
