// A double tap acts once. Its second half would hit whatever has taken the first one's place: the next question's
// answer, or the same switch turned over. So the spot that was tapped is covered for a moment, on the next page too.
// This file is not deferred, since the cover must be there before the page can be tapped.
(() => {
  const AFTER_TAP_MS = 500;
  // Nobody reads and decides faster than this. On a slow connection, an impatient second tap lands then.
  const AFTER_CHANGE_MS = 300;
  const FORGET_MS = 30_000;
  const page = document.documentElement;
  let uncovering;

  function cover(tap) {
    page.style.setProperty("--tap-x", `${tap.x}px`);
    page.style.setProperty("--tap-y", `${tap.y}px`);
    page.classList.add("tapped", "pointing");
    clearTimeout(uncovering);
    const left = Math.max(tap.time + AFTER_TAP_MS - Date.now(), AFTER_CHANGE_MS);
    uncovering = setTimeout(() => page.classList.remove("tapped"), left);
  }

  function coverLastTap() {
    const tap = JSON.parse(storage()?.getItem("tap") ?? "null");
    if (tap && Date.now() - tap.time < FORGET_MS) cover(tap);
  }

  // A browser that blocks storage throws at the mere name.
  function storage() {
    try {
      return sessionStorage;
    } catch {
      return null;
    }
  }

  // A key has no spot to cover. A second Enter on the same switch, or one that is held down, is dropped.
  let lastPress = { id: "", time: 0 };
  document.addEventListener("keydown", (event) => {
    const { id } = event.target;
    if (event.key !== "Enter" || !id || !event.target.matches("button[form=change]")) return;
    const isRepeat = id === lastPress.id && Date.now() - lastPress.time < AFTER_TAP_MS;
    lastPress = { id, time: Date.now() };
    if (isRepeat || event.repeat) event.preventDefault();
  });

  document.addEventListener("click", (event) => {
    const byKeyboard = event.detail === 0;
    if (byKeyboard || !event.target.closest("a, button")) return;
    const tap = { x: event.clientX, y: event.clientY, time: Date.now() };
    storage()?.setItem("tap", JSON.stringify(tap));
    cover(tap);
  });
  // A page that opens at a switch gives it the focus. Someone who tapped their way there needs no ring around it.
  document.addEventListener("keydown", () => {
    page.classList.remove("pointing");
    storage()?.removeItem("tap");
  });
  // A press on the cover must not take the focus or select text.
  document.addEventListener("mousedown", (event) => {
    if (event.target === page && page.classList.contains("tapped")) event.preventDefault();
  });
  document.addEventListener("privet:switched", coverLastTap);
  document.addEventListener("privet:sheet-opened", coverLastTap);
  document.addEventListener("DOMContentLoaded", coverLastTap);
  coverLastTap();
})();
