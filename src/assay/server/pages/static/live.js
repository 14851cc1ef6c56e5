// Draws a run from its events. The stream starts at the first event, so a reload draws the same again.

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const AGENTS_SHOWN = 12;

const live = byId("live");
const stages = [...live.querySelectorAll("[data-stage]")];
const working = new Map();
// Each attempt counts from nothing.
const earlier = { tokens: 0, cost: 0 };
let latest = { tokens: 0, cost: 0 };
let agents = 0;

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

function pill(status) {
  const made = element("span", "pill", status);
  made.dataset.status = status;
  return made;
}

function addRow(term, text) {
  const parts = text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
  byId("decisions").append(element("dt", "", term), element("dd", "", ...parts));
}

function endAgent(key, status, detail) {
  const { card } = working.get(key);
  working.delete(key);
  card.querySelector(".pill").replaceWith(pill(status));
  if (detail) card.append(element("p", "error", detail));
  card.classList.add("over");
  for (const old of [...live.querySelectorAll(".agent.over")].slice(AGENTS_SHOWN)) old.remove();
}

function markStage(stage, state) {
  stage.dataset.state = state;
  const bar = stage.querySelector("progress");
  if (state === "active") bar.removeAttribute("value");
  else bar.value = state === "done" ? 1 : state ? bar.value : 0;
  if (!state) stage.querySelector("small").textContent = "";
}

// Each draws an event, and gives its line in the list of events if it has one.
const draw = {
  job({ state, attempt, note }) {
    if (live.dataset.then && state !== "done") byId("status").replaceChildren(pill(state));
    if (state === "running") {
      byId("waiting")?.remove();
      [earlier.tokens, earlier.cost] = [earlier.tokens + latest.tokens, earlier.cost + (latest.cost ?? 0)];
      latest = { tokens: 0, cost: 0 };
      for (const stage of stages) markStage(stage, "");
      byId("decisions").replaceChildren();
    } else if (state !== "stopping") {
      for (const key of [...working.keys()]) endAgent(key, "aborted");
      for (const stage of stages) {
        if (stage.dataset.state === "active") markStage(stage, state === "done" ? "done" : "halted");
      }
    }
    const title = state[0].toUpperCase() + state.slice(1);
    return `${title}${attempt > 1 && state === "running" ? `, attempt ${attempt}` : ""}. ${note}`;
  },
  run_started({ has_tasks: hasTasks }) {
    byId("tasks").hidden = !(hasTasks && live.dataset.then);
  },
  stage_started({ stage }) {
    const at = stages.findIndex((each) => each.dataset.stage === stage);
    if (at < 0) return;
    stages.forEach((each, index) => markStage(each, index < at ? "done" : index === at ? "active" : ""));
    return stages[at].querySelector("b").textContent;
  },
  progress({ stage, done, total }) {
    const shown = stages.find((each) => each.dataset.stage === stage);
    if (!shown || !total) return;
    if (done) shown.querySelector("progress").value = done / total;
    shown.querySelector("small").textContent = `${number(done)} of ${number(total)}`;
  },
  covered({ files, sinks, ruled }) {
    if (!byId("files")) return;
    byId("files").textContent = number(files);
    byId("covered").textContent = `${number(ruled)} of ${number(sinks)}`;
  },
  decided({ name, summary, by_model: byModel }) {
    if (stages.length) addRow(name, byModel ? `${summary} A model advised.` : summary);
    return `Decision ${name}`;
  },
  spent(event) {
    latest = event;
    byId("tokens").textContent = number(earlier.tokens + event.tokens);
    byId("cost").textContent = event.cost === null ? "unknown" : `$${(earlier.cost + event.cost).toFixed(4)}`;
  },
  agent_started({ agent, role }) {
    const name = `${role} ${++agents}`;
    const card = element("article", "card agent", element("h3", "", element("b", "", name), pill("running")));
    working.set(agent, { card, name });
    byId("agents").prepend(card);
    return `${name} started`;
  },
  tool_called({ agent, tool, arguments: given, failure }) {
    const { card, name } = working.get(agent);
    card.append(element("code", failure ? "call error" : "call", element("b", "", tool), ` ${given}`));
    return `${name} called ${tool}${failure ? ` (${failure})` : ""}`;
  },
  agent_ended({ agent, failure, replayed }) {
    const { name } = working.get(agent);
    endAgent(agent, failure ? "failed" : replayed ? "remembered" : "completed", failure);
    return failure ? `${name} failed: ${failure}` : `${name} answered${replayed ? " from the store" : ""}`;
  },
  round_ended(round) {
    const votes = Object.entries(round.votes).map(([role, vote]) => `${role} ${vote}`);
    const skipped = Object.entries(round.skipped).map(([role, cause]) => `${role} skipped: ${cause}`);
    const listed = `Conclusions: ${round.conclusions} (+${round.added}, −${round.removed})`;
    addRow(String(round.number), [round.void ? "No answer" : listed, ...votes, ...skipped].join(" · "));
    return `Round ${round.number} ended`;
  },
};

function log(at, text) {
  const list = byId("log");
  list.prepend(element("li", "", element("time", "", clock.format(at * 1000)), element("span", "", text)));
}

const source = new EventSource(live.dataset.events);
source.addEventListener("message", ({ data }) => {
  const event = JSON.parse(data);
  const line = draw[event.type]?.(event);
  if (line) log(event.at, line);
});
source.addEventListener("end", () => {
  source.close();
  if (live.dataset.then) location.replace(live.dataset.then);
});
source.addEventListener("open", () => byId("offline")?.toggleAttribute("hidden", true));
source.addEventListener("error", () => {
  byId("offline")?.toggleAttribute("hidden", false);
  // After a refusal, as from a proxy or a server with a new token, the browser does not try again by itself.
  if (source.readyState === EventSource.CLOSED) setTimeout(() => location.reload(), 5000);
});
