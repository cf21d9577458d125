import "./site.css";
import { account } from "../account/session";
import { Queue } from "../moderation/Queue";
import { SanctionList } from "../moderation/Sanctions";
import { t as moderation } from "../moderation/text";
import { useTitle } from "../shell/navigation";
import { Pending } from "../ui/Empty";
import { Field } from "../ui/Form";
import { AuditLog, t as audit } from "./AuditLog";
import { SignUpLinks } from "./SignUpLinks";
import { SiteForm } from "./SiteForm";
import { Staff, t as staff } from "./Staff";
import { t } from "./text";
import { WaysIn, t as waysIn } from "./WaysIn";
import { Webhook, t as webhook } from "./Webhook";

const SECTIONS = [
  { id: "reports", title: () => moderation.reports, Body: Queue, forModerators: true },
  { id: "sanctions", title: () => moderation.sanctions, Body: SanctionList, forModerators: true },
  { id: "site", title: () => t.site, Body: Settings },
  { id: "invitations", title: () => t.links, Body: SignUpLinks },
  { id: "providers", title: () => waysIn.title, Body: WaysIn },
  { id: "roles", title: () => staff.title, Body: Staff },
  { id: "webhook", title: () => webhook.title, Body: Webhook },
  { id: "audit", title: () => audit.title, Body: AuditLog, forModerators: true },
];

export default function AdminPage({ id }: { id: string }) {
  useTitle(t.admin);
  const me = account.value;
  const sections = SECTIONS.filter(({ forModerators }) =>
    forModerators ? me?.moderator : me?.admin,
  );
  const shown = sections.find((section) => section.id === id) ?? sections[0];
  if (!shown) return <Pending error={me === undefined ? undefined : { error: t.forStaff }} />;
  return (
    <div class="stack narrow">
      <h1>{t.admin}</h1>
      <nav class="row sections" aria-label={t.admin}>
        {sections.map((section) => (
          <a
            key={section.id}
            class="button"
            href={`/admin/${section.id}`}
            aria-current={section === shown ? "page" : undefined}
          >
            {section.title()}
          </a>
        ))}
      </nav>
      <shown.Body />
    </div>
  );
}

function Settings() {
  return (
    <section class="card">
      <SiteForm
        fields={
          <Field name="bannedWords" type="lines" label={t.bannedWords} hint={t.bannedWordsHint} />
        }
      />
    </section>
  );
}
