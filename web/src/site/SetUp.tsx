import { navigate } from "../shell/navigation";
import { Action } from "../ui/Action";
import { SiteForm, saveSite } from "./SiteForm";
import { site } from "./site";
import { t } from "./text";

/** What the first admin is asked, until an admin has answered. */
export default function SetUp() {
  return (
    <section class="card stack">
      <h2>{t.setUp}</h2>
      <p class="soft">{t.setUpHint}</p>
      <SiteForm
        buttons={<Action run={() => saveSite({})}>{t.later}</Action>}
        onSaved={() => site.value.signUp === "invite" && navigate("/admin/invitations")}
      />
    </section>
  );
}
