// Shows a warning in browsers older than Chrome 87 or Safari 14. Use only ES5 here, so that those
// browsers can run it.
if (
  typeof Promise === "undefined" ||
  !("any" in Promise) ||
  !("replaceChildren" in Element.prototype) ||
  !CSS.supports("text-underline-offset", "1px")
) {
  /** @type {Element} */ (document.getElementById("outdated")).removeAttribute("hidden");
}
