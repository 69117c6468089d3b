// The demo's page: a pane for the channel or one of its threads, and a pane for the DM.

import { Composer } from "./composer.js";
import { Connection } from "./connection.js";
import { byId, element, fingerLifted, fromTemplate, setChildren } from "./dom.js";
import { answersOf } from "./files.js";

const wide = matchMedia("(width >= 820px)");
const cover = element("img", { src: "cover.png", alt: "The best hand in cribbage: three fives and a jack, with a five" });
const places = new Map();
const drawn = new Map();
const unread = new Set();
let notification;
let drawing = Promise.resolve();

class Pane {
  constructor() {
    this.root = fromTemplate("pane").firstElementChild;
    this.composer = new Composer(this.root, (request) => this.ask(request));
    this.root.addEventListener("click", (event) => this.#tapped(event));
    document.querySelector("main").append(this.root);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  get visible() {
    return wide.matches || this === current;
  }

  async ask(request) {
    const answer = await connection.ask({ place: this.place, ...request });
    if (answer.form) this.#openForm(answer.form);
    if (request.do === "run" && !answer.note) this.find(".scroller").scrollTop = 0;
    return answer;
  }

  async act(request, button) {
    button.ariaBusy = true;
    const { note = "" } = await this.ask(request);
    button.ariaBusy = null;
    this.composer.say(note);
  }

  draw() {
    const { name, kind, messages } = places.get(this.place);
    this.root.ariaLabel = this.find("h1").textContent = kind === "dm" ? "Your DM with Cribbage" : `# ${name}`;
    this.root.classList.toggle("current", this === current);
    this.find(".welcome").hidden = kind === "thread";
    setChildren(this.find(".messages"), messages.map(({ id }) => drawn.get(id)));
    if (this.visible) unread.delete(this.place);
  }

  #tapped(event) {
    const target = event.target.closest("[data-press], [data-fill], [data-place], code[role], .command, .dismiss");
    if (!target) return;
    event.preventDefault();
    const { press, fill, place } = target.dataset;
    const message = target.closest(".messages > *")?.dataset.id;
    if (press) this.act({ do: "press", message, button: press }, target);
    else if (fill) this.act({ do: "fill", message, most: Number(fill) }, target);
    else if (place) goTo(place, target.dataset.message);
    else if (target.matches(".dismiss")) this.act({ do: "dismiss", message }, target);
    else this.composer.write(`${target.textContent} `);
  }

  #openForm(html) {
    const dialog = byId("form");
    dialog.innerHTML = html;
    dialog.onreset = () => dialog.close();
    // A form that is refused stays open, with all that was typed in it.
    dialog.onsubmit = async (event) => {
      event.preventDefault();
      const form = event.target;
      const { note, lost } = await answersOf(form).then(
        (values) => this.ask({ do: "submit", values }),
        ({ message }) => ({ note: message }),
      );
      Object.assign(form.querySelector(".note"), { textContent: note, hidden: !note });
      if (!note && !lost) dialog.close();
    };
    dialog.showModal();
  }
}

const server = new Pane();
const dm = new Pane();
let current = server;

const connection = new Connection({
  onNews: (news) => (drawing = drawing.then(() => (news.places ? take(news) : greet(news))).catch(reportError)),
  onOnline: (online) => (byId("offline").hidden = online),
});

function greet({ viewer, viewers, welcome }) {
  byId("viewer").replaceChildren(...viewers.map((name) => new Option(name, name, false, name === viewer)));
  server.find(".welcome").innerHTML = welcome;
  server.find(".welcome").prepend(cover);
  server.find(".welcome").append(fromTemplate("doors"));
  dm.find(".welcome").replaceChildren(element("p", {}, `Only ${viewer} sees this. Hands arrive here.`));
  places.clear();
  unread.clear();
  notification = null;
}

async function take(news) {
  const changes = news.places.flatMap((place) =>
    place.messages.filter(({ html }) => html).map((message) => ({ place, made: makeMessage(message) })),
  );
  // A message is swapped only once its pictures are ready. One that fails has been replaced already.
  const pictures = changes.flatMap(({ made }) => [...made.querySelectorAll("img")]);
  await Promise.allSettled(pictures.map((picture) => picture.decode()));
  await fingerLifted();
  const first = !places.size;
  for (const { place, made } of changes) {
    if (!first) notice(place, made);
    drawn.set(made.dataset.id, made);
  }
  const kept = new Set(news.places.flatMap(({ messages }) => messages.map(({ id }) => id)));
  for (const id of drawn.keys()) if (!kept.has(id)) drawn.delete(id);
  places.clear();
  for (const place of news.places) places.set(place.id, place);
  dm.place = news.places[1].id;
  if (!places.has(server.place)) server.place = news.places[0].id;
  if (first) goTo(sessionStorage.place === "dm" ? dm.place : sessionStorage.place);
  draw();
}

function makeMessage({ id, html, joinable, event }) {
  const made = element("div", { innerHTML: html });
  made.dataset.id = id;
  if (joinable || event) {
    made.append(fromTemplate("filling"));
    for (const button of made.querySelectorAll("[data-fill]")) button.hidden = !joinable;
    made.querySelector("[data-run]").hidden = !event;
    made.querySelector("[data-run]").dataset.run += event;
  }
  made.querySelector(".private")?.append(" · ", element("a", { href: "#", className: "dismiss" }, "Dismiss"));
  for (const code of made.querySelectorAll("code")) if (code.textContent.startsWith("/")) code.role = "button";
  writeTimes(made);
  return made;
}

// Marks a place that has something new, and says so in words if it is the DM.
function notice(place, made) {
  const fresh = !drawn.has(made.dataset.id);
  const yourMove = [...made.querySelectorAll("button:enabled")].some((one) => /^\w+[♠♥♦♣]/.test(one.textContent));
  if (fresh || yourMove) unread.add(place.id);
  if (place.kind !== "dm") return;
  const message = made.dataset.id;
  // News stays until it is opened, whatever becomes of its message. Only newer news takes its place.
  if (fresh) notification = { message, text: made.querySelector(".text p")?.textContent, news: true };
  else if (yourMove && !notification?.news) notification = { message, text: "Your move. Your cards are here." };
}

function goTo(place, message) {
  if (!places.has(place)) return;
  current = place === dm.place ? dm : server;
  if (current.place !== place) current.find(".scroller").scrollTop = 0;
  current.place = place;
  sessionStorage.place = current === dm ? "dm" : place;
  draw();
  byId("tabs").querySelector("[aria-selected=true]").scrollIntoView();
  drawn.get(message)?.scrollIntoView({ block: "nearest" });
  drawn.get(message)?.classList.add("found");
}

function draw() {
  if (!places.size) return;
  server.draw();
  dm.draw();
  if (dm.visible || !drawn.has(notification?.message)) notification = null;
  server.find(".notification").hidden = !notification;
  server.find(".notification span").textContent = notification?.text;
  byId("tabs").replaceChildren(...[...places.values()].map(tab));
}

function tab({ id, name, kind }) {
  return element(
    "button",
    {
      role: "tab",
      className: `plain ${kind} ${unread.has(id) ? "unread" : ""}`,
      ariaSelected: id === (wide.matches ? server : current).place,
      onclick: () => goTo(id),
    },
    { channel: `# ${name}`, dm: "DM", thread: `↳ ${name}` }[kind],
  );
}

addEventListener("click", ({ target }) => {
  if (target.closest("#menu button") || target.id === "menu") byId("menu").close();
  if (!target.dataset.run) return;
  goTo(places.keys().next().value);
  server.act({ do: "run", text: target.dataset.run, then: target.dataset.then }, target);
});
server.find(".notification").onclick = () => goTo(dm.place, notification.message);
byId("viewer").onchange = ({ target }) => connection.open((sessionStorage.viewer = target.value));
byId("open-menu").onclick = () => byId("menu").showModal();
byId("menu").firstElementChild.prepend(fromTemplate("doors"));
byId("theme").onclick = () => {
  const dark = (localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  document.documentElement.dataset.theme = localStorage.theme = dark ? "light" : "dark";
};
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
wide.onchange = draw;
setInterval(() => writeTimes(document), 5000);
connection.open(sessionStorage.viewer ?? "");
