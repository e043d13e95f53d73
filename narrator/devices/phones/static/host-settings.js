// Set-up: settings and house rules, each a list to pick from.

import { folded, rows } from "./host-parts.js";
import { request, state } from "./host-state.js";
import { make, same, write } from "./page.js";

let refusals = 0;

// The next drawing puts every list back to the value that the box has.
export function undoRefusedPick() {
  refusals += 1;
}

export function settingRow({ key }, onPick = () => {}) {
  const [label, select] = [make("span"), make("select")];
  let drawn;
  select.addEventListener("change", () => {
    if (request("set_setting", { key, value: select.value })) onPick();
    else select.value = drawn.value;
  });
  // A list that has not changed is left alone, since it may be open.
  const draw = ({ label: text, options, value }) => {
    const wanted = { options, value, refusals, online: state.online };
    write(label, text);
    if (same(wanted, drawn)) return;
    if (!same(options, drawn?.options)) select.replaceChildren(...options.map((each) => new Option(each.label, each.answer)));
    select.value = value;
    drawn = wanted;
  };
  return { element: make("label", "host-setting", label, select), draw };
}

function group(key) {
  const list = make("div", "host-stack");
  const element = make("section", "card host-folded", folded(key, list));
  const drawRows = rows(list, (setting) => setting.key, settingRow);
  const draw = (settings) => {
    element.hidden = !settings.length;
    drawRows(settings);
  };
  return { element, draw };
}

const [general, houseRules] = [group("host_settings"), group("host_house_rules")];

export const settings = [general.element, houseRules.element];

export function drawSettings(form) {
  general.draw(form.settings);
  houseRules.draw(form.house_rules);
}
