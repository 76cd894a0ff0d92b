// A refused form keeps what was typed, and its refusal comes into view.
(() => {
  const STORED = "chinchon.sent-form";
  const NOT_KEPT = ["hidden", "password", "submit", "button", "file"];

  const targetOf = (form) => new URL(form.getAttribute("action") ?? "", location.href).pathname;
  const isTicked = ({ type }) => type === "checkbox" || type === "radio";
  const stateOf = (field) => (isTicked(field) ? "checked" : "value");
  const keyOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
  // A password that its owner chose to show is a text field, but still says what it is.
  const isKept = ({ name, type, autocomplete }) => name && !NOT_KEPT.includes(type) && !autocomplete?.endsWith("password");
  const fieldsOf = (form) => [...form.elements].filter(isKept);
  const isShown = (element) => element.getClientRects().length > 0;
  const formsTo = (target) => [...document.forms].filter((form) => targetOf(form) === target);

  function unfold(element) {
    for (let folded; (folded = element.closest("details:not([open])")); ) folded.open = true;
  }

  function keep({ target: form, defaultPrevented }) {
    if (defaultPrevented || form.getAttribute("method") !== "post") return;
    const values = Object.fromEntries(fieldsOf(form).map((field) => [keyOf(field), field[stateOf(field)]]));
    const target = targetOf(form);
    sessionStorage.setItem(STORED, JSON.stringify({ target, place: formsTo(target).indexOf(form), values }));
  }

  /** With the events of typing, so that the page's own scripts follow. */
  function fillIn(form, values) {
    for (const field of fieldsOf(form)) {
      const value = values[keyOf(field)];
      if (value === undefined || value === field[stateOf(field)] || (field.type === "radio" && !value)) continue;
      field[stateOf(field)] = value;
      unfold(field);
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }

  /** A form that the server drew again has its values. One that it sent back with a message has not. */
  function restore() {
    const sent = JSON.parse(sessionStorage.getItem(STORED));
    sessionStorage.removeItem(STORED);
    const form = sent && document.querySelector("[data-sent-back]") && formsTo(sent.target)[sent.place];
    if (!form) return;
    // Twice, since a script may answer a change to one field by changing an earlier one.
    fillIn(form, sent.values);
    fillIn(form, sent.values);
  }

  function reveal() {
    const ofFields = [...document.querySelectorAll("main .errorlist")];
    ofFields.forEach(unfold);
    const first = [...ofFields, ...document.querySelectorAll("main .error[role=alert]")].find(isShown);
    if (!first) return;
    first.parentElement.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
    first.scrollIntoView({ block: "center" });
  }

  addEventListener("DOMContentLoaded", () => {
    try {
      restore();
      addEventListener("submit", keep);
    } catch {
      // Where storage is forbidden, a form that is sent back comes back empty.
    }
    reveal();
  });
})();
