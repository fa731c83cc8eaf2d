// A tab for the channel, the DM and each thread, and a line that says why an action did nothing.
const GLYPHS = { channel: "#", dm: "@", thread: "🧵" };
const POLL_MILLISECONDS = 400;
const viewers = document.getElementById("viewer-picker");
const tabs = Object.assign(document.createElement("nav"), { className: "demo-places", ariaLabel: "Places" });
const notice = Object.assign(document.createElement("p"), { className: "demo-notice", role: "status" });
document.getElementById("toolbar").append(tabs);
document.getElementById("channel-composer").before(notice);
let state = { places: [] };

// The server reads a viewer of `player/place` as a change of place.
function go(place) {
  if (!place || place.id === state.here || !viewers.value) return;
  const player = viewers.selectedOptions[0];
  viewers.add(new Option(player.text, `${player.value.split("/")[0]}/${place.id}`, false, true));
  viewers.dispatchEvent(new Event("change"));
}

function tab(place) {
  const button = document.createElement("button");
  button.textContent = `${GLYPHS[place.kind]} ${place.name}`;
  button.ariaLabel = place.unread ? `${place.name}, unread` : place.name;
  button.ariaCurrent = String(place.id === state.here);
  button.classList.toggle("unread", place.unread);
  button.addEventListener("click", () => go(place));
  return button;
}

function show(latest) {
  if (JSON.stringify(latest) === JSON.stringify(state)) return;
  const moved = latest.here !== state.here;
  state = latest;
  notice.textContent = state.notice ?? "";
  tabs.replaceChildren(...state.places.map(tab));
  if (moved) tabs.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

async function poll() {
  const context = window.simcordPreview?.contextId;
  if (context) {
    const headers = { "X-Simcord-Capability": location.hash.slice(1), "X-Simcord-Context": context };
    const response = await fetch("/demo/state", { headers }).catch(() => null);
    // A page that was left asleep for long is forgotten, but its games are not.
    if (response?.status === 410) return location.reload();
    show(response?.ok ? await response.json() : { ...state, notice: "The demo has stopped." });
  }
  setTimeout(poll, POLL_MILLISECONDS);
}
poll();

// Links to boards lead to discord.com, which knows nothing of this server.
document.getElementById("channel-message-list").addEventListener("click", (event) => {
  const linked = event.target.closest("a")?.href.match(/^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)/);
  const named = event.target.closest(".mention, .thread-summary")?.textContent.replace(/^#| · .*/g, "");
  if (linked) event.preventDefault();
  go(state.places.find((place) => place.id === linked?.[1] || place.name === named));
});
