// Files on their way to the demo, from a form or a command's option.

import { element } from "./dom.js";

const MOST_BYTES = 10 * 1024 * 1024;

export const chooseFile = () =>
  new Promise((chosen) => element("input", { type: "file", onchange: ({ target }) => chosen(target.files[0]) }).click());

export const encoded = (file) =>
  new Promise((done, refuse) => {
    if (file.size > MOST_BYTES) return refuse(new Error("Discord takes files of up to 10 MB. Choose a smaller one."));
    const reader = new FileReader();
    reader.onload = () => done({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => refuse(new Error("That file could not be read. Choose it again."));
    reader.readAsDataURL(file);
  });

// A list of answers for each field that was filled.
export async function answersOf(form) {
  const answers = {};
  for (const [name, value] of new FormData(form)) {
    if (value.name ?? value) (answers[name] ??= []).push(value.name ? await encoded(value) : value);
  }
  return answers;
}
