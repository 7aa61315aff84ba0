// The little that HTML cannot do alone: shortcuts, menus, signs of work, and bringing a marked passage into view.

const shortcuts = document.getElementById("shortcuts");
shortcuts.checked = localStorage.shortcuts !== "off";
shortcuts.addEventListener("change", () => (localStorage.shortcuts = shortcuts.checked ? "on" : "off"));

// data-key="g" presses that button or link. A key held down presses once, so that nothing is approved unseen.
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=file])");
  if (typing && event.key === "Escape") event.target.blur();
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !shortcuts.checked) return;
  const target = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!target) return;
  event.preventDefault();
  target.focus();
  target.click();
});

document.addEventListener("click", (event) => event.target.closest("[data-print]") && print());

for (const button of document.querySelectorAll("[data-back]")) {
  button.hidden = history.length < 2;
  button.addEventListener("click", () => history.back());
}

// A menu closes on Escape, and when she clicks or tabs away from it.
const openMenus = () => [...document.querySelectorAll(".menu[open]")];
for (const type of ["click", "focusin"]) {
  document.addEventListener(type, (event) => openMenus().forEach((menu) => (menu.open = menu.contains(event.target))));
}
document.addEventListener("keydown", (event) => {
  for (const menu of event.key === "Escape" ? openMenus() : []) {
    menu.open = false;
    menu.firstElementChild.focus();
  }
});

// A form is sent once, and a long wait is said in words. A data-download button leaves the page as it is.
const busy = document.getElementById("busy");
let waiting;
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || event.submitter?.matches("[data-download]")) return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  event.submitter?.classList.add("working");
  waiting = setTimeout(() => (busy.hidden = false), 2000);
});
addEventListener("pageshow", () => {
  clearTimeout(waiting);
  busy.hidden = true;
  document.querySelectorAll("form[aria-busy]").forEach((form) => form.removeAttribute("aria-busy"));
  document.querySelectorAll("button.working").forEach((button) => button.classList.remove("working"));
});

// Scrolls a .scroll pane, and never the page, to its [data-here]; again once a page's picture has its true size.
function reveal(within) {
  for (const pane of within.querySelectorAll(".scroll:has([data-here])")) {
    const offset = pane.querySelector("[data-here]").getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.scrollTop += offset - pane.clientHeight / 3;
  }
}
htmx.onLoad(reveal);
document.addEventListener("load", (event) => event.target.matches?.(".sheet img") && reveal(document), true);

// What she asked for is brought into view: the source, which on a tablet lies below, and the value that she is typing.
document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target.id === "viewer" && detail.requestConfig.triggeringEvent?.type === "click") target.scrollIntoView({ block: "nearest" });
  if (target.id === "verdict") document.querySelector("#step .fields :focus")?.scrollIntoView({ block: "nearest" });
});

// When a proposal arrives, a field that she has typed in is kept as it is; an untouched one takes the new value.
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  for (const field of event.detail.fragment.querySelectorAll("input[id], textarea[id]")) {
    const old = document.getElementById(field.id);
    if (old && old.value !== old.defaultValue) field.setAttribute("hx-preserve", "");
  }
});

document.addEventListener("htmx:afterRequest", (event) => {
  document.getElementById("offline").hidden = event.detail.xhr.status > 0 && event.detail.xhr.status < 500;
});
