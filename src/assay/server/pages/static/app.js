// What pages do besides links: calls to the API, filters, and keeping a list up to date.

const REFRESH_MS = 2000;
const JSON_TYPE = { "Content-Type": "application/json" };

async function call(method, address, options = {}) {
  const response = await fetch(address, { method, ...options }).catch(() => {
    throw new Error("The server does not answer.");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.detail ?? `The server answered ${response.status}.`);
  return answer;
}

function showFailure(alert, error) {
  alert.textContent = error.message;
  alert.hidden = false;
  alert.scrollIntoView({ block: "nearest" });
}

function startRequest(form) {
  const { zip, use_model: useModel } = form.elements;
  if (zip) {
    const [file] = zip.files;
    if (file.size > form.dataset.limit) throw new Error(`${file.name} is over the limit on uploads.`);
    const query = new URLSearchParams({ name: file.name, use_model: useModel?.checked ?? false });
    return [`${form.dataset.starts}?${query}`, { body: file }];
  }
  // Code goes to a model only if the page said so, though a worker with one may have started since.
  const fields = form.id === "audit" ? { use_model: useModel?.checked ?? false } : {};
  for (const { name, type, value } of form.querySelectorAll("input:not([type=checkbox]), select")) {
    if (value.trim()) fields[name] = type === "number" ? Number(value) : value.trim();
  }
  return [form.dataset.starts, { body: JSON.stringify(fields), headers: JSON_TYPE }];
}

function setUpStart(form) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    button.disabled = true;
    try {
      const run = await call("POST", ...startRequest(form));
      location.assign(`/runs/${run.id}`);
    } catch (error) {
      showFailure(form.querySelector(".alert"), error);
    } finally {
      button.disabled = false;
    }
  });
}

function setUpAction(button) {
  const { calls, asks, then } = button.dataset;
  button.addEventListener("click", async () => {
    if (asks && !confirm(asks)) return;
    try {
      await call(...calls.split(" "));
      if (then) location.assign(then);
      else location.reload();
    } catch (error) {
      showFailure(document.getElementById("failure"), error);
    }
  });
}

function recount(state, by) {
  const total = document.querySelector(`[data-total="${state}"]`);
  total.textContent = (Number(total.textContent.replaceAll(",", "")) + by).toLocaleString("en");
}

function setUpTriage(form) {
  const finding = form.closest(".finding");
  const [pill, status] = [finding.querySelector("[data-triage]"), form.querySelector("output")];
  const buttons = [...form.querySelectorAll("button")];
  let [wanted, saving] = [pill.dataset.triage, Promise.resolve()];

  async function send() {
    try {
      const body = JSON.stringify({ triage: wanted, note: form.elements.note.value });
      const { triage } = await call("PUT", form.dataset.address, { body, headers: JSON_TYPE, keepalive: true });
      recount(pill.dataset.triage, -1);
      recount(triage, 1);
      for (const button of buttons) button.ariaPressed = button.value === triage;
      pill.dataset.triage = triage;
      pill.textContent = buttons.find((button) => button.value === triage).textContent;
      finding.querySelector(".lapsed")?.remove();
      Object.assign(status, { value: "Saved", className: "safe" });
    } catch (error) {
      Object.assign(status, { value: `Not saved. ${error.message}`, className: "critical" });
    }
  }

  // Leaving the note for a button saves twice, and the later choice must arrive later.
  function save(triage = wanted) {
    [wanted, status.value] = [triage, ""];
    saving = saving.then(send);
  }

  for (const button of buttons) button.addEventListener("click", () => save(button.value));
  form.addEventListener("change", () => save());
  form.addEventListener("submit", (event) => event.preventDefault());
}

function setUpFilter(form) {
  form.addEventListener("change", () => form.requestSubmit());
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  });
}

function localiseTimes(root) {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  for (const time of root.querySelectorAll("time[datetime]")) time.textContent = format.format(new Date(time.dateTime));
}

// A part that is marked is fetched again until it comes back without the mark.
async function refresh() {
  const part = document.getElementById("changing");
  if (!part?.hasAttribute("data-refreshes")) return;
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  const text = document.hidden ? "" : await fetch(location.href).then((answer) => answer.ok && answer.text(), () => "");
  if (text) {
    const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("changing");
    if (!fresh?.hasAttribute("data-refreshes") && part.dataset.then) return location.replace(part.dataset.then);
    localiseTimes(fresh);
    part.replaceWith(fresh);
  }
  refresh();
}

document.querySelectorAll("[data-starts]").forEach(setUpStart);
document.querySelectorAll("[data-calls]").forEach(setUpAction);
document.querySelectorAll("form.triage").forEach(setUpTriage);
document.querySelectorAll("[data-submits-itself]").forEach(setUpFilter);
localiseTimes(document);
refresh();
