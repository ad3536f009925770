// SVG for the board. The point a1 is at the bottom left, and lines are one unit apart.

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const MARGIN = 1;
const STONE_RADIUS = 0.465;
const SHADING = {
  black: ["#6d6d70", "#2b2b2d", "#0b0b0c"],
  white: ["#ffffff", "#f3f0e9", "#c4bfb3"],
};

/**
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {number} x @param {number} y from the top @param {number} size */
export function pointAt(x, y, size) {
  return `${LETTERS[x]}${size - y}`;
}

/** @param {string} point @param {number} size */
export function locate(point, size) {
  return { x: LETTERS.indexOf(point[0]), y: size - Number(point.slice(1)) };
}

/**
 * An SVG group that places `parts` on a point of the board.
 * @param {string} point
 * @param {number} size
 * @param {...Node} parts
 */
export function at(point, size, ...parts) {
  const { x, y } = locate(point, size);
  return svg("g", { transform: `translate(${x} ${y})` }, ...parts);
}

/** @param {string} className @param {number} radius */
export function circle(className, radius) {
  return svg("circle", { class: className, r: radius });
}

/** @param {string} color */
export function stone(color) {
  return svg(
    "g",
    { class: `stone ${color}` },
    svg("circle", { cx: 0.05, cy: 0.08, r: STONE_RADIUS + 0.07, fill: "url(#shadow)" }),
    svg("circle", { r: STONE_RADIUS, fill: `url(#${color}-stone)` }),
  );
}

/** @param {string} id @param {Record<string, number>} shape @param {[number, string][]} stops */
function gradient(id, shape, stops) {
  const parts = stops.map(([offset, color]) => svg("stop", { offset, "stop-color": color }));
  return svg("radialGradient", { id, ...shape }, ...parts);
}

function shading() {
  const stones = Object.entries(SHADING).map(([color, [shine, body, rim]]) =>
    gradient(`${color}-stone`, { cx: 0.38, cy: 0.33, r: 0.72, fx: 0.33, fy: 0.26 }, [
      [0, shine],
      [0.45, body],
      [1, rim],
    ]),
  );
  const shadow = gradient("shadow", {}, [
    [0.72, "#2a170099"],
    [1, "#2a170000"],
  ]);
  return svg("defs", {}, ...stones, shadow);
}

/** @param {number} size */
function starPoints(size) {
  const inset = size >= 13 ? 3 : 2;
  const corners = size >= 9 ? [inset, size - 1 - inset] : [];
  const centre = size % 2 ? [(size - 1) / 2] : [];
  const lines = size >= 19 ? [...corners, ...centre] : corners;
  const stars = lines.flatMap((x) => lines.map((y) => [x, y]));
  return [...stars, ...centre.map((middle) => [middle, middle])];
}

/** The lines, star points and coordinates. @param {number} size */
export function emptyBoard(size) {
  const last = size - 1;
  const indices = Array.from({ length: size }, (_, index) => index);
  /** @param {number} x @param {number} y @param {string} label */
  const coordinate = (x, y, label) => svg("text", { class: "coordinate", x, y }, label);
  return svg(
    "g",
    { "aria-hidden": "true" },
    shading(),
    svg("path", {
      class: "lines",
      d: indices.map((i) => `M0 ${i}H${last}M${i} 0V${last}`).join(""),
    }),
    svg("rect", { class: "frame", width: last, height: last }),
    ...starPoints(size).map(([cx, cy]) => svg("circle", { class: "star", cx, cy, r: 0.085 })),
    ...indices.map((x) => coordinate(x, last + 0.7, LETTERS[x])),
    ...indices.map((y) => coordinate(-0.72, y, `${size - y}`)),
  );
}

/** @param {number} size */
export function viewBox(size) {
  const side = size - 1 + 2 * MARGIN;
  return `${-MARGIN} ${-MARGIN} ${side} ${side}`;
}
