// Drawing a QR code from its rows of modules, in which 1 is dark.

import { shape } from "./pictures.js";

const QUIET_ZONE = 4; // A scanner needs this many light modules around the code.

export function qrCode(rows) {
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
