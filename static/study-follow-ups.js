// A question that follows up an answer on the same page is shown only after that answer. Without this file it is always
// shown, with a hint, and the server ignores it where it does not apply.
(() => {
  const form = document.querySelector("#step");
  function update() {
    for (const followUp of form.querySelectorAll("[data-follows]")) {
      const ticked = [...form.querySelectorAll("input:checked")].filter((input) => !input.closest("[hidden]"));
      const isGiven = ([name, values]) => ticked.some((input) => input.name === name && values.includes(input.value));
      followUp.hidden = !Object.entries(JSON.parse(followUp.dataset.follows)).every(isGiven);
      followUp.querySelector(".only-if").hidden = true;
    }
  }
  form.addEventListener("change", update);
  update();
})();
