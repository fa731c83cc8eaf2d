// Enter runs a command that needs nothing more. The preview would open its options instead.
const form = document.getElementById("channel-composer");
const input = document.getElementById("channel-composer-input");
const picker = () => window.simcordPreview.commandPicker;
let choosingAnOption = false;

function runIfComplete(typed) {
  const { draft } = picker();
  if (draft?.submittable && `/${draft.invocation}` === typed.trim().toLowerCase()) form.requestSubmit();
}

form.addEventListener("keydown", (event) => {
  const onCommand = event.target.matches(".command-chip");
  if (event.key === "Enter" && event.target === input) {
    setTimeout(runIfComplete, 0, input.value);
  } else if (event.key === "Enter" && onCommand && !choosingAnOption) {
    event.preventDefault();
    event.stopPropagation();
    form.requestSubmit();
  }
  choosingAnOption = onCommand && event.key.startsWith("Arrow");
}, true);

// A command that a message mentions can be tapped.
document.getElementById("channel-message-list").addEventListener("click", (event) => {
  const mention = event.target.closest(".command-mention");
  if (!mention) return;
  form.querySelector(".command-context-close")?.click();
  input.value = mention.textContent;
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
  if (picker().state === "browsing") {
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
  }
});
