// Lists this browser's unsaved drafts on the "My studies" page.
import { find } from "./dom.js";
import { deleteDraft, drafts } from "./drafts.js";
import { confirmed } from "./notices.js";
import { localiseTimes } from "./texts.js";

const section = find("#drafts");
const list = find("ul", section);
/** @type {HTMLTemplateElement} */
const template = find("template", section);

for (const { id, time, work } of drafts()) {
  const row = list.appendChild(
    /** @type {HTMLElement} */ (find("li", template.content).cloneNode(true)),
  );
  find("a", row).setAttribute("href", `/analysis#${id}`);
  find("time", row).setAttribute("datetime", new Date(time).toISOString());
  if (work.document.title) find(".who", row).textContent = work.document.title;
  const button = find("button", row);
  button.addEventListener("click", async () => {
    if (!(await confirmed(String(button.dataset.confirm)))) return;
    deleteDraft(id);
    row.remove();
    section.hidden = !list.children.length;
  });
}
section.hidden = !list.children.length;
localiseTimes(list);
