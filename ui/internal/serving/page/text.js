// Typing, copying and pasting. Fyne hears only keys of ASCII, so a real field lies over the one that has the focus,
// and the phone's own keyboard, with any script, edits that.

const field = document.getElementById("field");
const dialog = document.getElementById("clipboard"), box = dialog.querySelector("textarea");
let fresh = false; // the field has appeared during this touch

// edit takes null, or the field's look and place, with its text if the program has changed that.
export function edit(entry) {
	if (!entry) {
		field.blur();
		field.hidden = true;
		return;
	}
	Object.assign(field.style, entry.style);
	field.placeholder = entry.placeholder;
	if (entry.text !== undefined) field.value = entry.text;
	if (field.hidden || entry.another) {
		field.hidden = false;
		field.focus();
		fresh = true;
	}
}

// Safari opens its keyboard only for a focus at the end of a touch.
export function touched() {
	if (fresh && !field.hidden) {
		field.blur();
		field.focus();
	}
	fresh = false;
}

field.addEventListener("input", () => rookery.window.typed(field.value));
for (const kind of ["keydown", "keyup", "mousedown", "mouseup", "mousemove", "contextmenu"]) {
	field.addEventListener(kind, (event) => {
		if (event.key !== "Escape" && event.key !== "Tab") event.stopPropagation();
		if (kind === "keydown" && event.key === "Enter" && !event.isComposing) rookery.window.submit();
	});
}

// ask gives what is in the box when it closes.
function ask(what, text) {
	for (const line of dialog.querySelectorAll("p")) line.hidden = line.id !== what;
	box.value = text;
	dialog.showModal();
	box.select();
	return new Promise((resolve) => dialog.addEventListener("close", () => resolve(box.value), { once: true }));
}

box.addEventListener("paste", () => setTimeout(() => dialog.close()));
dialog.querySelector("button").addEventListener("click", () => dialog.close());

// Plain http has no navigator.clipboard, which Fyne takes for granted. A page there may copy, but only a person may paste.
export function supplyClipboard() {
	Object.defineProperty(navigator, "clipboard", {
		value: {
			readText: () => ask("paste", ""),
			async writeText(text) {
				ask("copy", text);
				if (document.execCommand("copy")) dialog.close();
			},
		},
	});
}
