// What a study's consent page says is noted. The page has a field only for what its study watches.
(() => {
  const pasted = document.querySelector("#step [name=pasted]");
  const notePasting = ({ target }) => {
    if (target.matches?.("textarea") && !pasted.value.split(" ").includes(target.name)) pasted.value += ` ${target.name}`;
  };
  if (pasted) {
    pasted.value ||= "-";
    document.addEventListener("paste", notePasting);
    document.addEventListener("drop", notePasting);
  }

  const leftTab = document.querySelector("#step [name=left_tab]");
  if (!leftTab) return;
  leftTab.value ||= "0";
  // Following one of the study's own links is no sign of anything.
  const AFTER_LINK_MS = 2000;
  let linkTime = 0;
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a[href]")) linkTime = Date.now();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && Date.now() - linkTime > AFTER_LINK_MS) leftTab.value = Number(leftTab.value) + 1;
  });
})();
