// Added to the demo's page. It keeps the newest message in view, as Discord does, until the reader scrolls
// away. Left to itself, the page loses the bottom whenever a picture loads.
{
  const timeline = document.getElementById("channel-timeline");
  let following = true;
  const follow = () => {
    if (following) timeline.scrollTop = timeline.scrollHeight;
  };
  const leaveOn = (element, type, leaving = () => true) =>
    element.addEventListener(type, (event) => (following &&= !leaving(event)), { passive: true });

  leaveOn(timeline, "wheel", (event) => event.deltaY < 0);
  leaveOn(timeline, "touchmove");
  leaveOn(timeline, "pointerdown", (event) => event.target === timeline); // the scroll bar
  leaveOn(document, "keydown", (event) => ["ArrowUp", "PageUp", "Home"].includes(event.key));
  leaveOn(document.getElementById("message-picker"), "click");
  timeline.addEventListener("scroll", () => {
    following ||= timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight <= 1;
  });
  document.getElementById("channel-composer").addEventListener("input", () => (following = true));
  new ResizeObserver(follow).observe(document.getElementById("channel-message-list"));
  setInterval(follow, 300);
}
