import "./roster.css";
import { askToSignIn } from "../account/SignIn";
import { account } from "../account/session";
import type { ListedMember } from "../net/contract";
import { useGet } from "../net/hooks";
import { useTitle } from "../shell/navigation";
import { Empty, Pending } from "../ui/Empty";
import { Cards, freshCards } from "./Cards";
import { Import } from "./Import";
import { Members } from "./Members";
import { t } from "./text";

export default function RosterPage() {
  const me = account.value;
  if (me === undefined) return <Pending />;
  if (me?.admin) return <Roster />;
  return (
    <Empty title={t.title}>
      <p class="soft">{t.adminsOnly}</p>
      {!me && (
        <button type="button" class="primary" onClick={() => askToSignIn("signIn")}>
          {t.signIn}
        </button>
      )}
    </Empty>
  );
}

function Roster() {
  useTitle(t.title);
  const { data, error, reload } = useGet<ListedMember[]>("/api/roster");
  if (freshCards.value.length > 0) return <Cards />;
  return (
    <div class="stack roster">
      <h1>{t.title}</h1>
      <Import onImported={reload} />
      {!data && <Pending error={error} />}
      {data && data.length > 0 && <Members members={data} reload={reload} />}
    </div>
  );
}
