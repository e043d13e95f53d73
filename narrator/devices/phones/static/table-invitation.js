// How to join, on the table's page: the QR code, the address and the room code.

import { $, say, write } from "./page.js";
import { shape } from "./pictures.js";

const QUIET_ZONE = 4; // A scanner needs this many light modules around the code.

let drawn = "";

function qrCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map(
    ({ index, 0: { length } }) => `M${index + QUIET_ZONE} ${y + QUIET_ZONE}h${length}v1h${-length}z`,
  ));
  const drawing = shape("svg", { viewBox: `0 0 ${side} ${side}`, "shape-rendering": "crispEdges", "aria-hidden": true });
  drawing.append(
    shape("rect", { width: side, height: side, fill: "#fff" }),
    shape("path", { d: modules.join(""), fill: "#000" }),
  );
  return drawing;
}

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
