// Switches change without a page load. Every page works without this file.
(() => {
  // A swap replaces the form, which would drop taps made while it loads. They wait here, in order.
  const waiting = [];
  // Leaving the page would drop them too, so a link or another form waits here until they are saved.
  let leave = null;
  // The page that asks whether a change is really meant. It comes before any other.
  let confirmation = null;
  let lostAny = false;
  let refusedAny = false;

  function keepInView(id, moved) {
    scrollBy(0, moved);
    const noticeTop = document.getElementById("notice").getBoundingClientRect().top;
    const covered = document.getElementById(id)?.getBoundingClientRect().bottom - noticeTop;
    if (covered > 0) scrollBy(0, covered);
  }

  function markWaiting() {
    for (const { id } of waiting) document.getElementById(id)?.setAttribute("aria-busy", "true");
  }

  async function send({ id, value }, form) {
    const values = { ...Object.fromEntries(new FormData(form)), action: value };
    const swap = { target: "#page", select: "#page", swap: "outerHTML", selectOOB: "#notice:innerHTML" };
    // The summary above a switch can grow or shrink, and the switch should stay under the finger.
    const height = () => document.getElementById(id)?.getBoundingClientRect().top;
    let before;
    document.addEventListener("htmx:beforeSwap", () => { before = height(); }, { once: true });
    await htmx.ajax("POST", form.getAttribute("action"), { ...swap, values }).catch(() => {});
    keepInView(id, height() - before || 0);
    document.getElementById(id)?.removeAttribute("aria-busy");
    document.dispatchEvent(new Event("privet:switched"));
  }

  async function sendAll() {
    lostAny = false;
    refusedAny = false;
    while (waiting.length) {
      const form = document.getElementById("change");
      if (form) await send(waiting[0], form);
      else lostAny = true;
      refusedAny ||= Boolean(document.querySelector("#notice .error"));
      waiting.shift();
      markWaiting();
    }
    document.getElementById("offline").hidden = !lostAny;
    if (confirmation) location.assign(confirmation);
    else if (!lostAny && !refusedAny) leave?.();
    leave = null;
    confirmation = null;
  }

  // The form has been swapped out of the page by now, but still holds what was typed into it.
  function submitAgain(form, submitter) {
    if (!form.isConnected) {
      form.hidden = true;
      form.removeAttribute("id");
      document.body.append(form);
    }
    form.requestSubmit(submitter?.form === form ? submitter : null);
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (form.getAttribute("id") === "change") {
      event.preventDefault();
      if (waiting.some(({ value }) => value === submitter.value)) return;
      waiting.push(submitter);
      markWaiting();
      if (waiting.length === 1) sendAll();
    } else if (waiting.length) {
      event.preventDefault();
      leave = () => submitAgain(form, submitter);
    }
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || !waiting.length || opensElsewhere) return;
    event.preventDefault();
    leave = () => location.assign(link.href);
  });

  // Back, a reload or closing the tab cannot be put off, so the browser asks first.
  addEventListener("beforeunload", (event) => {
    if (waiting.length) event.preventDefault();
  });

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const address = event.detail.xhr.getResponseHeader("HX-Redirect");
    if (!address || !waiting.length) return;
    event.preventDefault();
    event.detail.successful = true;
    confirmation ??= address;
  });

  // htmx ignores a failed request, and a switch that did not move must not pass unnoticed.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (waiting.length) lostAny ||= !detail.successful;
    document.getElementById("offline").hidden = Boolean(detail.successful) && !lostAny;
  });
})();
