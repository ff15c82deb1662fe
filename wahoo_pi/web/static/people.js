// These sheets list the box's people, and rename, merge or remove one. Each change can be taken back.

import { button, html } from "./dom.js";
import { ask } from "./requests.js";
import { field, form, openSheet, select, waiting } from "./sheet.js";

const filled = (phrase, { name }) => phrase.replace("{name}", () => name);

/** `act` sends a change and gives the box's reply. `news` says what the last change did. */
export async function showPeople(labels, act, news = "") {
  const content = openSheet(labels, labels.people, waiting(labels));
  const { answer } = await ask("/page/people");
  if (!answer) return content.replaceChildren();
  const change = async (request, done) => {
    const reply = await act({ do: "people", ...request });
    if (reply.answer) showPeople(labels, act, done);
    return reply;
  };
  const back = () => showPeople(labels, act);
  const row = (person, label, onClick) => {
    const also = person.merged.map(({ name }) => name).join(", ");
    const id = `person-${person.number}`;
    const names = html("p", { id }, html("b", {}, person.name), also && html("small", {}, filled(labels.alsoCalled, { name: also })));
    return html("li", {}, names, button({ "aria-describedby": id }, onClick, label));
  };
  const listed = (person) => row(person, labels.change, () => showPerson(labels, person, answer, change, back));
  const removed = (person) =>
    row(person, labels.bringBack, () => change({ change: "bring_back", person: person.number }, filled(labels.isBack, person)));
  const status = html("p", { role: "status", class: "waiting", tabindex: -1 }, news || (answer.listed.length ? "" : labels.noPeople));
  content.replaceChildren(status, html("ul", { class: "people" }, ...answer.listed.map(listed)));
  if (answer.removed.length) content.append(html("h3", {}, labels.removed), html("ul", { class: "people" }, ...answer.removed.map(removed)));
  status.focus();
}

function showPerson(labels, person, { listed, removed, maxName }, change, back) {
  const others = [...listed, ...removed].filter((other) => other !== person);
  const name = html("input", { maxlength: maxName, required: "", autocomplete: "off" });
  name.value = person.name;
  const choices = [{ value: "", label: "" }, ...others.map((other) => ({ value: other.number, label: other.name }))];
  const same = select(choices, "", () => {}, { required: "" });

  async function rename() {
    const typed = name.value.trim();
    const { error } = await change({ change: "rename", person: person.number, name: typed }, filled(labels.renamed, { name: typed }));
    const namesake = others.find((other) => other.name.toLowerCase() === typed.toLowerCase());
    if (error === "name_taken" && namesake) same.value = namesake.number;
  }

  function merge() {
    const other = others[same.selectedIndex - 1];
    change({ change: "merge", person: person.number, into: other.number }, filled(labels.merged, other));
  }

  const separate = (part) =>
    button({}, () => change({ change: "separate", person: part.number }, filled(labels.isBack, part)), filled(labels.separate, part));
  const remove = () => change({ change: "remove", person: person.number }, filled(labels.isRemoved, person));
  openSheet(
    labels,
    person.name,
    form(rename, field(labels.name, name), html("button", { class: "main" }, labels.rename)),
    others.length > 0 && form(merge, field(labels.samePerson, same), html("button", {}, labels.merge)),
    ...person.merged.map(separate),
    button({}, remove, labels.remove),
    button({}, back, labels.allPeople),
  ).querySelector("button").focus();
}
