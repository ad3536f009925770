import { find, setText } from "../dom.js";

const ENOUGH_IN_VIEW = 0.9;

/**
 * A button in the status card counts the lines that came while the chat was out of view.
 * @param {Element} log
 * @returns {() => void} what to call for each new line
 */
export function countUnread(log) {
  const button = find("#unread");
  let inView = true;
  let count = 0;

  function show() {
    if (inView) count = 0;
    button.hidden = !count;
    find(".status").classList.toggle("has-unread", count > 0);
    setText(find("b", button), `${count}`);
  }

  const observer = new IntersectionObserver(
    (changes) => {
      for (const { intersectionRatio } of changes) inView = intersectionRatio >= ENOUGH_IN_VIEW;
      show();
    },
    { threshold: ENOUGH_IN_VIEW },
  );
  observer.observe(log);
  button.addEventListener("click", () => find(".chat").scrollIntoView(false));
  return () => {
    count++;
    show();
  };
}
