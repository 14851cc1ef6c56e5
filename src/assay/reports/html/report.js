// Filters, paging and the theme. Without this script the page is still whole.
"use strict";

function setUpTheme(button) {
  const root = document.documentElement;
  button.hidden = false;
  button.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  });
}

function setUpFindings(filters) {
  const PAGE = 100;
  const findings = [...document.querySelectorAll(".finding")];
  const boxes = [...filters.querySelectorAll("[type=checkbox]")];
  const [search, rule, toggle, status] = ["[type=search]", "select", "button", "output"].map((selector) =>
    filters.querySelector(selector),
  );
  const more = document.getElementById("more");
  const texts = [];
  const textOf = (index) => (texts[index] ??= findings[index].textContent.toLowerCase());
  let matching = findings;
  let limit = PAGE;

  function show() {
    const shown = new Set(matching.slice(0, limit));
    for (const finding of findings) finding.toggleAttribute("hidden", !shown.has(finding));
    more.hidden = matching.length <= limit;
    status.value = `${matching.length.toLocaleString("en")} of ${findings.length.toLocaleString("en")}`;
  }

  function filter() {
    const severities = boxes.filter((box) => box.checked).map((box) => box.value);
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    matching = findings.filter(
      ({ dataset }, index) =>
        severities.includes(dataset.severity) &&
        (!rule.value || dataset.rule === rule.value) &&
        words.every((word) => textOf(index).includes(word)),
    );
    limit = PAGE;
    show();
  }

  function followLink() {
    const index = matching.indexOf(document.getElementById(location.hash.slice(1)));
    if (index < 0) return;
    limit = Math.max(limit, index + 1);
    show();
    matching[index].open = true;
    matching[index].scrollIntoView();
  }

  filters.addEventListener("input", filter);
  more.addEventListener("click", () => {
    limit += PAGE;
    show();
  });
  toggle.addEventListener("click", () => {
    const open = toggle.textContent === "Open all";
    for (const finding of findings) finding.open = open;
    toggle.textContent = open ? "Close all" : "Open all";
  });
  // Paper takes every finding that the filters let through, opened.
  addEventListener("beforeprint", () => {
    const closed = matching.filter((finding) => !finding.open);
    for (const finding of matching) Object.assign(finding, { hidden: false, open: true });
    const restore = () => {
      for (const finding of closed) finding.open = false;
      show();
    };
    addEventListener("afterprint", restore, { once: true });
  });
  addEventListener("hashchange", followLink);
  filters.hidden = false;
  filter();
  followLink();
}

// Laying out thousands of findings while they are still being parsed is slow, and most are about to be hidden.
document.documentElement.classList.add("loading");
addEventListener("DOMContentLoaded", () => {
  document.documentElement.classList.remove("loading");
  for (const button of document.querySelectorAll("#theme")) setUpTheme(button);
  for (const filters of document.querySelectorAll("#filters")) setUpFindings(filters);
});
