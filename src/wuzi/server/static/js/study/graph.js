import { svg } from "../board/drawing.js";
import { find } from "../dom.js";

/**
 * Draw the review's graph. The dark area is the win rate of the stones that are black on screen.
 * @param {(number | null)[]} rates after each move; null where the review has not yet looked
 * @param {(string | null)[]} labels
 */
export function drawGraph(rates, labels = []) {
  const width = rates.length;
  const heights = rates.map((rate) => 1 - (rate ?? 0.5));
  const outline = heights.map((height, ply) => `L${ply + 1} ${height}`).join("");
  const dots = labels.flatMap((label, ply) =>
    label ? [svg("path", { class: `fault ${label}`, d: `M${ply + 1} ${heights[ply]}h0` })] : [],
  );
  const unknown = rates.filter((rate) => rate === null).length;
  const picture = svg(
    "svg",
    { viewBox: `0 -0.06 ${width} 1.12`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { class: "area", d: `M0 2V${heights[0] ?? 0.5}${outline}V2Z` }),
    svg("path", { class: "unknown", d: `M0 -1H${unknown}V2H0Z` }),
    svg("path", { class: "even", d: `M0 0.5H${width}` }),
    svg("path", { class: "now" }),
    ...dots,
  );
  find("#graph").replaceChildren(picture);
  find("#graph").setAttribute("aria-valuemax", `${width}`);
}

/** @param {number} plies the position on the board @param {string} description */
export function markOnGraph(plies, description) {
  const graph = find("#graph");
  find(".now", graph).setAttribute("d", `M${plies} 0v1`);
  graph.setAttribute("aria-valuenow", `${plies}`);
  graph.setAttribute("aria-valuetext", `${plies} ${description}`);
}
