// How to join, on the table's page: the QR code, the address and the room code.

import { $, say, write } from "./page.js";
import { qrCode } from "./qr-code.js";

let drawn = "";

export function drawInvitation(invitation) {
  $("invitation").hidden = !invitation;
  if (!invitation) return;
  const { code, qr } = invitation;
  const address = invitation.address.replace("http://", "");
  if (drawn !== qr.join()) $("qr").replaceChildren(qrCode(qr));
  drawn = qr.join();
  $("qr").setAttribute("aria-label", say("tv_qr"));
  write($("address"), address);
  write($("room-code"), code);
  write($("join"), say("join_at", { address, code }));
}
