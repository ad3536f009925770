import { request } from "./api.js";
import { find, findAll } from "./dom.js";
import { confirmed, report } from "./notices.js";

for (const row of findAll("tr[data-user]").filter((each) => each.querySelector("button"))) {
  const path = `/admin/users/${encodeURIComponent(String(row.dataset.user))}`;
  const toggle = find("[data-disable]", row);
  toggle.addEventListener("click", () => {
    const disabled = toggle.dataset.disable === "true";
    request("PUT", `${path}/state`, { disabled }).then(() => location.reload(), report);
  });
  const reset = find("[data-reset]", row);
  reset.addEventListener("click", async () => {
    if (!(await confirmed(String(reset.dataset.reset)))) return;
    request("POST", `${path}/password`).then(({ password }) => {
      find("output", row).textContent = password;
    }, report);
  });
}
