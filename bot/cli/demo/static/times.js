// Keeps "in 40 seconds" counting down, as Discord does. The preview words it once.
const UNITS = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const relative = new Intl.RelativeTimeFormat("en-US");
const YEAR_OR_CLOCK = /\d{4}|:/;

setInterval(() => {
  for (const time of document.querySelectorAll(".discord-timestamp")) {
    if (YEAR_OR_CLOCK.test(time.textContent)) continue;
    const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
    const [unit, length] = UNITS.find(([, each]) => Math.abs(seconds) >= each) ?? UNITS.at(-1);
    const text = relative.format(Math.round(seconds / length), unit);
    if (time.textContent !== text) time.textContent = text;
  }
}, 1000);
