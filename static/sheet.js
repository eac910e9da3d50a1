// A cell's choices open over the map. Without this file they are a page of their own.
(() => {
  const sheet = document.getElementById("sheet");
  if (!sheet) return;
  let latestLink = null;

  async function fetchChoices(address) {
    try {
      const response = await fetch(address);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      return page.getElementById("sheet-content");
    } catch {
      return null;
    }
  }

  async function open(link) {
    latestLink = link;
    link.setAttribute("aria-busy", "true");
    const choices = await fetchChoices(link.href);
    link.removeAttribute("aria-busy");
    if (link !== latestLink) return;
    if (!choices) {
      // The page says what went wrong, such as that the settings have been deleted.
      location.assign(link.href);
      return;
    }
    sheet.replaceChildren(choices);
    sheet.dataset.opener = link.id;
    // Closing gives the focus back to whatever has it now.
    document.getElementById(link.id)?.focus({ preventScroll: true });
    sheet.showModal();
    document.dispatchEvent(new Event("privet:sheet-opened"));
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-sheet]");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || opensElsewhere) return;
    event.preventDefault();
    open(link);
  });

  sheet.addEventListener("click", (event) => {
    // The second half of a double tap must not close what the first has opened. See taps.js.
    const isSecondTap = document.documentElement.classList.contains("tapped");
    const isOnBackdrop = event.target === sheet && !isSecondTap;
    if (isOnBackdrop || event.target.closest("[data-close]")) {
      event.preventDefault();
      sheet.close();
    }
  });
  document.addEventListener("submit", () => sheet.close());
  // Back may bring this page out of the browser's memory, with choices that are out of date.
  addEventListener("pagehide", () => sheet.close());
})();
