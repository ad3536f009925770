import { request } from "./api.js";
import { find, findAll } from "./dom.js";
import { confirmed, report } from "./notices.js";

for (const row of findAll("tr[data-user]").filter((each) => each.querySelector("button"))) {
  const path = `/admin/users/${encodeURIComponent(String(row.dataset.user))}`;
  const toggle = find("[data-disable]", row);
  toggle.addEventListener("click", () => {
    const disabled = toggle.dataset.disable === "true";
    // Without a reload, which would take a new password out of view.
    request("PUT", `${path}/state`, { disabled }).then(() => {
      toggle.dataset.disable = `${!disabled}`;
      for (const part of findAll("[data-if-disabled]", row)) {
        part.hidden = part.dataset.ifDisabled !== `${disabled}`;
      }
    }, report);
  });
  const reset = find("[data-reset]", row);
  reset.addEventListener("click", async () => {
    if (!(await confirmed(String(reset.dataset.reset)))) return;
    request("POST", `${path}/password`).then(({ password }) => {
      find("output", row).textContent = password;
    }, report);
  });
}

addEventListener("storage", ({ key, newValue }) => {
  if (key === "account" && newValue !== document.body.dataset.account) location.reload();
});
