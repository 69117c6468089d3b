export const byId = (id) => document.getElementById(id);

export const fromTemplate = (id) => byId(id).content.cloneNode(true);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Moves only what has changed, so that the rest keeps its focus and its place under a finger.
export function setChildren(parent, children) {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  children.forEach((child, at) => parent.children[at] === child || parent.insertBefore(child, parent.children[at]));
}

// A tap is lost if its button is replaced between the finger's landing and its click.
let lifted = Promise.resolve();
let lift = () => {};
addEventListener("pointerdown", () => {
  lift();
  lifted = new Promise((resolve) => setTimeout((lift = resolve), 2000));
});
addEventListener("pointerup", () => setTimeout(lift, 300));
addEventListener("pointercancel", () => lift());
addEventListener("click", () => lift());

export const fingerLifted = () => lifted;
