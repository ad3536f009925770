// Tells browsers older than Chrome 87 and Safari 14 so. They must be able to read it: ES5 only.
if (
  typeof Promise === "undefined" ||
  !("any" in Promise) ||
  !("replaceChildren" in Element.prototype) ||
  !CSS.supports("text-underline-offset", "1px")
) {
  /** @type {Element} */ (document.getElementById("outdated")).removeAttribute("hidden");
}
