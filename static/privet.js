// Comforts only: every page works without this file.

function revealButtons() {
  for (const button of document.querySelectorAll("[data-print], [data-dismiss]")) button.hidden = false;
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = !navigator.clipboard;
}
revealButtons();
document.addEventListener("htmx:afterSwap", revealButtons);

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) print();
  target.closest("[data-dismiss]")?.parentElement.remove();
  const button = target.closest("[data-copy]");
  if (button) {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).textContent);
    button.textContent = button.dataset.done;
  }
});

// In a study: whether a pre-selected decision was touched. Without scripts it stays unknown.
const touched = document.querySelector("[name=touched]");
if (touched && "fresh" in touched.dataset) touched.value = "no";
document.addEventListener("click", (event) => {
  if (event.target.matches("[name=q-decision]")) touched.value = "yes";
  const risky = event.target.closest("[data-confirm]");
  if (risky && !confirm(`${risky.ariaLabel}?`)) event.preventDefault();
});

// In a study's editor: every button saves, but a link would drop what was typed.
const editor = document.querySelector("form.editor");
const askFirst = (event) => event.preventDefault();
editor?.addEventListener("input", () => addEventListener("beforeunload", askFirst));
editor?.addEventListener("submit", () => removeEventListener("beforeunload", askFirst));

// A page that answered a form is remembered by its address alone, or Back would ask to send the form again.
const forgetSentForm = () => history.replaceState(history.state, "", location.href);
document.addEventListener("submit", forgetSentForm);
document.addEventListener("click", ({ target }) => target.closest("a[href]") && forgetSentForm());

// A home's time zone is most likely the browser's.
const zone = document.querySelector("select[name=zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone?.value === "UTC" && [...zone.options].some((option) => option.value === here)) zone.value = here;
addEventListener("beforeprint", () => document.querySelectorAll("details.printed").forEach((part) => { part.open = true; }));
