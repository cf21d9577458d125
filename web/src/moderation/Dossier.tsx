import "../site/site.css";
import { account } from "../account/session";
import { DisqualifyButton } from "../arbiter/DisqualifyButton";
import type { AuditLine } from "../net/contract";
import { useGet } from "../net/hooks";
import { navigate } from "../shell/navigation";
import { AuditLines } from "../site/AuditLog";
import { DeleteAccount } from "./OwnData";
import { Measures } from "./Sanctions";
import { t } from "./text";

/** What a moderator sees on a profile. */
export default function Dossier({ name, onChange }: { name: string; onChange: () => void }) {
  const { data = [], reload } = useGet<AuditLine[]>(`/api/audit?user=${name}`);
  function changed(now: string) {
    if (now !== name) return navigate(`/@/${now}`, { replace: true });
    reload();
    onChange();
  }
  return (
    <section class="card stack">
      <h2>{t.moderation}</h2>
      <Measures name={name} onChange={changed} />
      <AuditLines lines={data.filter(({ user }) => user === name.toLowerCase())} />
      {account.value?.admin && (
        <div class="row">
          <DisqualifyButton name={name} onDone={() => changed(name)} />
          <DeleteAccount name={name} label={t.deleteOther} api={`/api/user/${name}/delete`} />
        </div>
      )}
    </section>
  );
}
