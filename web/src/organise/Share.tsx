import { useState } from "preact/hooks";
import type { ServerInfo, TournamentPage } from "../net/contract";
import { useGet } from "../net/hooks";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { t } from "./text";

export function QrCode({ id }: { id: string }) {
  return <img class="qr" src={`/api/tournament/${id}/qr.svg`} alt={t.qr} />;
}

export function Share({ details }: { details: TournamentPage }) {
  const [isOpen, setOpen] = useState(false);
  const server = useGet<ServerInfo>(isOpen ? "/api/server" : undefined).data;
  const code = details.organiser?.password;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Icon name="share" /> {t.share}
      </button>
      {isOpen && (
        <Dialog title={t.share} onClose={() => setOpen(false)}>
          <QrCode id={details.id} />
          <Copyable label={t.link} value={details.url} />
          <Copyable label={t.overlay} value={`${details.url}/overlay`} />
          {code && <Copyable label={t.password} value={code} />}
          {details.organiser && !details.publishNames && details.system !== "arena" && (
            <small>{t.usernamesOnly}</small>
          )}
          {server?.loopbackOnly && (
            <p class="note">
              {t.loopback} <code>--host 0.0.0.0</code>
            </p>
          )}
        </Dialog>
      )}
    </>
  );
}
