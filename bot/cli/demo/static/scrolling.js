// Keeps the newest message in view until the reader scrolls away. The preview draws an edited message
// without its picture at first, and takes the jump that follows for the reader's own scrolling.
const NEAR_THE_END = 24;
const ANSWER_MILLISECONDS = 10000;
const timeline = document.getElementById("channel-timeline");
const list = document.getElementById("channel-message-list");
const pictures = new WeakMap();
let following = true;
let actedAt = -Infinity;
let newest;
let last = measure();

function measure() {
  return { top: timeline.scrollTop, end: timeline.scrollHeight - timeline.clientHeight };
}

function follow() {
  if (following) timeline.scrollTop = timeline.scrollHeight;
  last = measure();
}

// The old picture stands in until the new one has loaded, so that nothing moves under a finger.
function holdPictures() {
  for (const message of list.children) {
    // A picture is "unavailable" for a moment if the bot replaces it while it is being fetched.
    const loading = message.querySelector(
      ".component-gallery :is(.gallery-image:not([src]), .media-unavailable):not(.demo-loading)",
    );
    const old = pictures.get(message);
    if (!loading || !old) continue;
    loading.classList.add("demo-loading");
    loading.after(old);
    loading.addEventListener("load", () => {
      loading.classList.remove("demo-loading");
      if (old.parentNode === loading.parentNode) old.remove();
    });
  }
}

list.addEventListener("load", ({ target }) => {
  if (target.matches(".gallery-image")) pictures.set(target.closest(".channel-message"), target);
}, true);

for (const kind of ["click", "submit"]) {
  document.addEventListener(kind, () => { actedAt = performance.now(); }, true);
}

timeline.addEventListener("scroll", () => {
  const now = measure();
  if (now.end === last.end && now.top !== last.top) following = now.end - now.top < NEAR_THE_END;
  last = now;
});

new MutationObserver(() => {
  holdPictures();
  const id = BigInt(list.lastElementChild?.dataset.messageId ?? 0);
  const answered = id > newest && performance.now() - actedAt < ANSWER_MILLISECONDS;
  if (answered || !id) following = true;
  newest = id;
  if (!following && measure().end === last.end) timeline.scrollTop = last.top;
  follow();
}).observe(list, { childList: true, subtree: true });

const sizes = new ResizeObserver(follow);
sizes.observe(list);
sizes.observe(timeline);
