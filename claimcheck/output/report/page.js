"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const form = document.getElementById("filters");
const fields = form.elements;
const CHOICES = ["verdict", "severity", "rule", "work"];
const NAMES = [...CHOICES, "q"];
const items = all("[data-list]");
const cards = all(".card");
const texts = new Map();

// Evidence and commit subjects are left out, or a file's name would find whatever merely cites that file.
function textOf(item) {
  if (!texts.has(item)) {
    const parts = all(".about > *, .message, blockquote, q, .reason", item);
    texts.set(item, parts.map((part) => part.textContent).join(" ").toLowerCase());
  }
  return texts.get(item);
}

function matcher(choices) {
  const chosen = choices.map((name) => [name, fields[name].value]).filter(([, value]) => value);
  const words = fields.q.value.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (item, word) =>
    /^\.?\//.test(word)
      ? item.dataset.path.toLowerCase().startsWith(word.replace(/^\.?\//, ""))
      : textOf(item).includes(word);
  return (item) => chosen.every(([name, value]) => item.dataset[name] === value) && words.every((word) => has(item, word));
}

function share(members, isShown = (item) => !item.hidden) {
  const [some, whole] = [members.filter(isShown).length, members.length].map((count) => count.toLocaleString("en"));
  return some === whole ? whole : `${some} of ${whole}`;
}

function recount(active) {
  for (const count of all(".level b")) count.textContent = share(all(".card", count.closest("[data-group]")));
  const matchesTheRest = matcher(CHOICES.filter((name) => name !== "work"));
  for (const tile of all("[data-tile]")) {
    const own = cards.filter((card) => card.dataset.work === tile.dataset.tile);
    tile.querySelector("b").textContent = share(own, matchesTheRest);
    tile.ariaPressed = tile.dataset.tile === fields.work.value;
  }
  // Each total here is one that the page gives elsewhere.
  const lists = new Set(items.filter((item) => !item.hidden).map((item) => item.dataset.list));
  const counts = [...lists].map((name) => `${share(items.filter((item) => item.dataset.list === name))} ${name}`);
  fields.shown.value = active && counts.length ? `Showing ${counts.join(", ")}` : "";
}

function remember() {
  const address = new URL(location);
  for (const name of NAMES) {
    if (fields[name].value) address.searchParams.set(name, fields[name].value);
    else address.searchParams.delete(name);
  }
  if (linked()?.closest("[hidden]")) address.hash = ""; // a reload would clear the filters to show it
  try {
    history.replaceState(null, "", address);
  } catch {
    // A viewer that sandboxes the page may forbid it, and the filters work all the same.
  }
}

function filter() {
  const active = NAMES.some((name) => fields[name].value.trim());
  const matches = matcher(CHOICES);
  for (const item of items) item.hidden = !matches(item);
  for (const group of all("[data-group]")) {
    group.hidden = active && !group.querySelector("[data-list]:not([hidden])");
    if (group.matches("details") && (active || !fields.clear.hidden)) group.open = active;
  }
  for (const overview of all("[data-overview]")) overview.hidden = active;
  fields.clear.hidden = !active;
  document.getElementById("empty").hidden = !active || items.some((item) => !item.hidden);
  document.body.classList.toggle("filtered", active);
  recount(active);
  remember();
}

function clear() {
  // The button is about to be hidden, and the focus would be lost with it.
  if (document.activeElement === fields.clear) fields.q.focus();
  for (const name of NAMES) fields[name].value = "";
  form.querySelector("[name=verdict]").checked = true;
  filter();
}

function linked(hash = location.hash) {
  return document.getElementById(hash.slice(1));
}

function arrive(target) {
  if (!target) return;
  if (target.closest("[hidden]")) clear();
  if (target.matches("details")) target.open = true;
  target.querySelector("summary, h2")?.focus({ preventScroll: true });
  target.scrollIntoView();
}

function move(step) {
  const here = document.activeElement.closest(".card") ?? document.activeElement;
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const onward = cards.filter((card) => !card.hidden && here.compareDocumentPosition(card) & side);
  const next = onward.at(step > 0 ? 0 : -1);
  next?.querySelector("summary").focus();
  next?.scrollIntoView({ block: "nearest" });
}

const keys = { "/": () => fields.q.focus(), j: () => move(1), k: () => move(-1) };

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return clear();
  const inSearch = event.target === fields.q;
  const action = inSearch ? event.key === "Enter" && keys.j : Object.hasOwn(keys, event.key) && keys[event.key];
  if (!action || event.target.matches("select")) return;
  event.preventDefault();
  action();
});

document.addEventListener("click", (event) => {
  const anchor = event.target.closest('a[href^="#"]');
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (anchor.dataset.tile) {
    fields.work.value = fields.work.value === anchor.dataset.tile ? "" : anchor.dataset.tile;
    return filter();
  }
  if (linked(anchor.hash).closest("[hidden]")) clear();
  location.hash = anchor.hash;
  arrive(linked(anchor.hash));
});

document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
});

function restore() {
  const [stored, target] = [new URLSearchParams(location.search), linked()];
  form.querySelector("[name=verdict]").checked = true;
  for (const name of NAMES) fields[name].value = stored.get(name) ?? "";
  for (const menu of all("select")) menu.selectedIndex = Math.max(menu.selectedIndex, 0); // an older report's rule
  filter();
  arrive(target);
}

form.addEventListener("input", () => {
  filter();
  if (form.getBoundingClientRect().top <= 0) document.querySelector("main").scrollIntoView();
});
form.addEventListener("submit", (event) => event.preventDefault());
fields.clear.addEventListener("click", clear);
addEventListener("popstate", restore);
// The browser's own jump comes late, and drops the focus. A reader who has moved on by then keeps their place.
for (const event of ["load", "hashchange"]) {
  addEventListener(event, () => document.activeElement === document.body && arrive(linked()));
}
for (const tile of all("[data-tile]")) tile.role = "button";
for (const control of all("#theme, #keys")) control.hidden = false;
form.hidden = items.length === 0;
restore();
