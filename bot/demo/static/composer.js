// The box that commands are typed in, and its suggestions. The demo reads the text; this only shows it.

import { element, fingerLifted } from "./dom.js";
import { chooseFile, encoded } from "./files.js";

export class Composer {
  constructor(pane, ask) {
    this.ask = ask;
    this.box = pane.querySelector("textarea");
    this.list = pane.querySelector(".suggestions");
    this.note = pane.querySelector(".note");
    this.toggle = pane.querySelector(".composer [type=button]");

    this.toggle.onclick = () => this.write(this.box.value ? "" : "/");
    this.note.onclick = () => this.say("");
    this.box.oninput = () => this.write(this.box.value);
    this.box.onkeydown = this.list.onkeydown = (event) => this.#key(event);
    pane.querySelector(".composer").onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
  }

  say(note) {
    this.note.textContent = note;
    this.note.hidden = !note;
  }

  async write(text) {
    if (this.box.value !== text) this.box.value = text;
    this.box.style.height = "";
    if (text) this.box.style.height = `${this.box.scrollHeight}px`;
    this.toggle.textContent = text ? "×" : "/";
    this.toggle.ariaLabel = text ? "Clear" : "Commands";
    this.say("");
    const { suggestions = [] } = text ? await this.ask({ do: "suggest", text, file: this.file && { name: this.file.name } }) : {};
    await fingerLifted();
    if (this.box.value !== text) return;
    this.list.replaceChildren(...suggestions.map((one) => this.#option(one)));
    this.list.hidden = !suggestions.length;
    this.list.scrollTop = 0;
  }

  #option({ label, detail, line, upload }) {
    const onclick = () => {
      if (upload) return this.#attach(line);
      // On a phone the keyboard would cover the next suggestions, so it waits until there is something to type.
      if (line === this.box.value || matchMedia("(hover: hover)").matches) this.box.focus();
      this.write(line);
    };
    return element("button", { role: "option", onclick }, label, element("small", {}, detail));
  }

  async #attach(line) {
    try {
      this.file = await encoded(await chooseFile());
      this.file.name = this.file.name.replaceAll(/[\s:]+/g, "_");
      this.write(`${line}${this.file.name} `);
    } catch ({ message }) {
      this.say(message);
    }
  }

  #key(event) {
    const stops = [this.box, ...this.list.children];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && stops.length > 1) stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    else if (event.key === "Escape") this.write("");
    else if (event.target !== this.box || event.isComposing) return;
    else if (event.key === "Enter") this.#send();
    else if (event.key === "Tab" && !event.shiftKey && stops[1]) stops[1].click();
    else return;
    event.preventDefault();
  }

  async #send() {
    const text = this.box.value;
    if (!text.trim()) return;
    this.write("");
    const { note = "", lost } = await this.ask({ do: "run", text, file: text.includes(this.file?.name) ? this.file : null });
    if ((note || lost) && !this.box.value) await this.write(text);
    this.say(note);
  }
}
