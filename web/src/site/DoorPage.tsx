import "./site.css";
import { useState } from "preact/hooks";
import { type Mode, SignInForm } from "../account/SignIn";
import { account } from "../account/session";
import { navigate, useTitle } from "../shell/navigation";
import { Empty } from "../ui/Empty";
import torch from "../ui/torch.svg";
import { site } from "./site";
import { t } from "./text";

/** All that a members-only site shows a visitor, and where an invitation link (`id`) leads. */
export default function DoorPage({ id: invitation }: { id: string }) {
  const [mode, setMode] = useState<Mode>(invitation ? "signUp" : "signIn");
  const { name, logo = torch } = site.value;
  useTitle(t.signIn);
  if (account.value) {
    return (
      <Empty title={name}>
        <p class="soft">{t.signedIn({ name: account.value.username })}</p>
        <a href="/">{t.home}</a>
      </Empty>
    );
  }
  return (
    <div class="door card stack">
      <img class="site-logo" src={logo} alt="" />
      <h1>{invitation ? t.invited({ name }) : name}</h1>
      {!invitation && <p class="soft">{t.forMembers}</p>}
      <SignInForm
        mode={mode}
        setMode={setMode}
        invitation={invitation}
        onDone={() => invitation && navigate("/", { replace: true })}
      />
    </div>
  );
}
