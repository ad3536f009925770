import { request } from "./api.js";
import { find, findAll } from "./dom.js";
import { confirmed, report } from "./notices.js";

for (const row of findAll("tr[data-user]").filter((each) => each.querySelector("button"))) {
  const path = `/admin/users/${encodeURIComponent(String(row.dataset.user))}`;
  const toggle = find("[data-disable]", row);
  toggle.addEventListener("click", () => {
    const disabled = toggle.dataset.disable === "true";
    // Update the row in place: a reload would hide a password that was just reset.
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

// Reload if another tab logs out or changes account, so that admin data does not stay on screen.
addEventListener("storage", ({ key, newValue }) => {
  if (key === "account" && newValue !== document.body.dataset.account) location.reload();
});
