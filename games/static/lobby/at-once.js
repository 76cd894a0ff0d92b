// A form's choice between several hands at once and one after another.

export const HOUR = 3600;

const isByCorrespondence = ({ elements: { company, where, turn_seconds } }) =>
  company?.value !== "bots" && where?.value !== "room" && Number(turn_seconds.value) >= HOUR;

export const isAtOnce = (form) => Boolean(form?.elements.at_once?.value) && isByCorrespondence(form);

export function offerByCorrespondence(form) {
  form.querySelector("[data-field=at_once]").hidden = !isByCorrespondence(form);
}

/** With no `lengths`, as while a field is wrong, the names stay and the times are cleared. */
export function showLengths(form, lengths = []) {
  form.querySelectorAll("[data-field=at_once] label").forEach((label, index) => {
    if (lengths[index]) label.querySelector("[data-name]").textContent = lengths[index].name;
    label.querySelector("[data-time]").textContent = lengths[index]?.time ?? "";
  });
}
