// This sheet downloads a backup, or sends one to the box, where somebody must confirm it.

import { button, html } from "./dom.js";
import { words } from "./panels.js";
import { ask, download, tell, upload } from "./requests.js";
import { closeSheet, openSheet, waiting } from "./sheet.js";

/** `onAsked` is called once the box asks about a backup. The page then shows the question and its outcome. */
export async function showBackup(labels, onAsked) {
  const content = openSheet(labels, labels.backup, waiting(labels));
  const { answer } = await ask("/page/backup/due");
  if (!answer) return content.replaceChildren();
  const due = html("p", { id: "backup-due" }, words(answer.text));
  const status = html("p", { role: "status", class: "waiting" });
  const file = html("input", { type: "file", accept: ".zip,application/zip", hidden: "" });
  const buttons = [button({ class: "main" }, () => busy(save), labels.downloadBackup), button({}, () => file.click(), labels.restoreBackup)];

  /** Holds the buttons while `work` runs, and then shows the sentence that it gives. */
  async function busy(work) {
    for (const each of buttons) each.disabled = true;
    status.textContent = labels.wait;
    status.textContent = (await work()) ?? "";
    for (const each of buttons) each.disabled = false;
  }

  async function save() {
    if (!(await download("/page/backup"))) return;
    due.replaceChildren(words((await ask("/page/backup/due")).answer?.text ?? ""));
    return labels.backupSaved;
  }

  async function restore(chosen) {
    if (chosen.size > answer.maxBytes) return tell(answer.tooLarge);
    const { answer: checked } = await upload("/page/backup", chosen);
    if (!checked?.asked) return checked?.text;
    if (!content.isConnected) return; // Another sheet has been opened meanwhile.
    closeSheet();
    onAsked();
  }

  file.addEventListener("change", async () => {
    if (file.files.length) await busy(() => restore(file.files[0]));
    file.value = ""; // Otherwise, choosing the same file again would do nothing.
  });
  content.replaceChildren(due, buttons[0], html("p", { class: "hint" }, labels.restoreHow), buttons[1], file, status);
}
