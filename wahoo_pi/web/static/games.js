// This sheet has the standings, and the saved games to step through, download or take up again.

import { button, html, svg } from "./dom.js";
import { ask, download } from "./requests.js";
import { closeSheet, openSheet, waiting } from "./sheet.js";

/** `onOpen` is given a saved game to step through. */
export async function showGames(labels, act, onOpen) {
  const standings = html("div", {}, waiting(labels));
  const list = html("ol", { id: "saved" });
  const more = button({ hidden: "" }, () => addGames(), labels.olderGames);
  const content = openSheet(labels, labels.games, standings, list, more);
  let before;

  async function addGames() {
    more.disabled = true;
    const { answer } = await ask(before ? `/page/games?before=${before}` : "/page/games");
    more.disabled = false;
    if (!answer) return;
    const rows = answer.games.map(row);
    if (before) list.append(...rows);
    else list.replaceChildren(...rows);
    if (before) rows[0]?.querySelector("button").focus();
    else list.before(rows.length ? html("h3", {}, labels.savedGames) : html("p", {}, labels.noGames));
    before = answer.more;
    more.hidden = !before;
  }

  async function look(number, title, item) {
    if (content.querySelector(".waiting")) return;
    const note = item.appendChild(waiting(labels));
    const { answer } = await ask(`/page/games/${number}`);
    note.remove();
    if (!answer || !content.closest("dialog[open]")) return;
    closeSheet();
    onOpen({ ...answer, title });
  }

  function row({ number, title, started, players, rolls, current, takeUp, hasChart }) {
    const date = new Date(started * 1000).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
    const about = { "aria-describedby": `game-${number}` };
    const facts = [`#${number}`, date, `${labels.rolls}: ${rolls}`, current && labels.inPlay];
    const item = html(
      "li",
      {},
      html("p", { id: `game-${number}` }, html("b", {}, title), " ", html("small", {}, facts.filter(Boolean).join(" · "))),
      html("p", { class: "who" }, ...players.map(player)),
      html(
        "div",
        { class: "bar" },
        takeUp && button({ ...about, class: "main" }, async () => (await act(takeUp)).answer && closeSheet(), labels.takeUp),
        hasChart && button(about, () => look(number, `${title} · ${date}`, item), labels.chart),
        button(about, () => download(`/page/games/${number}/record`), labels.download),
      ),
    );
    return item;
  }

  const { answer } = await ask("/page/standings");
  const periods = answer?.periods.filter(({ rows }) => rows.length) ?? [];
  standings.replaceChildren(...(periods.length ? byPeriod(labels, answer.columns, periods) : []));
  if (answer) await addGames();
}

function player({ name, hue }) {
  const dot = svg("svg", { viewBox: "-1 -1 2 2", "aria-hidden": true }, svg("circle", { r: 0.9, fill: hue }));
  return html("span", {}, dot, name);
}

/** Shows one period's table, under a button for each period. */
function byPeriod(labels, columns, periods) {
  const room = html("div", {});
  const tabs = periods.map((period) => button({ class: "preset" }, () => show(period), period.label));
  function show(period) {
    tabs.forEach((tab, n) => tab.setAttribute("aria-pressed", periods[n] === period));
    room.replaceChildren(standingsTable(labels, columns, period));
  }
  show(periods[0]);
  return [html("div", { class: "presets" }, ...tabs), room];
}

/** A table that is wider than the phone scrolls sideways, by keyboard too. */
function standingsTable(labels, columns, { label, rows }) {
  const head = html("tr", {}, ...[labels.player, ...columns].map((text) => html("th", { scope: "col" }, text)));
  const row = ({ name, figures }) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...figures.map((figure) => html("td", {}, String(figure))));
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows.map(row)));
  return html("div", { class: "scrolls", role: "region", tabindex: 0, "aria-label": label }, table);
}
