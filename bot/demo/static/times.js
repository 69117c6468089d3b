// Writes Discord's timestamps in the reader's own zone.

const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const TIME_UNITS = [["year", 31536000], ["month", 2592000], ["day", 86400], ["hour", 3600], ["minute", 60]];

function writeTimes(within, now = Date.now() / 1000) {
  for (const time of within.querySelectorAll("time[data-at]")) {
    const { at, style } = time.dataset;
    const [unit, size] = TIME_UNITS.find(([, seconds]) => Math.abs(at - now) >= seconds) ?? ["second", 1];
    time.textContent =
      style === "R"
        ? new Intl.RelativeTimeFormat("en").format(Math.round((at - now) / size), unit)
        : new Date(at * 1000).toLocaleString(undefined, TIME_STYLES[style]);
  }
}
