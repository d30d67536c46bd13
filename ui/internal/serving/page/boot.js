// Loads the window, and says what has gone wrong if it does not run. ui/window/internal/browser is the other end.
import { openFiles } from "./files.js";
import { hearTouches } from "./touch.js";
import { edit, supplyClipboard } from "./text.js";
import { choose, play, save, stayAwake } from "./device.js";

const { base, room, code, memory } = document.body.dataset;
const element = (id) => document.getElementById(id);
const query = new URLSearchParams(location.search);

let ended = false;
function end(why) {
	if (ended) return;
	ended = true;
	for (const part of element("cover").children) part.hidden = part.id !== why && part.tagName !== "H1";
	element("cover").hidden = false;
	element(why).querySelector("button")?.addEventListener("click", () => location.replace(base));
}

function orElse(why, promise) {
	return promise.catch((error) => {
		end(why);
		throw error;
	});
}

async function get(address) {
	const response = await fetch(address);
	if (!response.ok) throw new Error(response.statusText);
	return response;
}

// The code comes at the same pace, and is as large, so the bar follows the memory alone.
async function downloadMemory() {
	const bar = element("loading").control, reader = (await get(memory)).body.getReader(), image = new Uint8Array(bar.max);
	for (let size = 0, part; !(part = await reader.read()).done; bar.value = size) {
		image.set(part.value, size);
		size += part.value.length;
	}
	return image;
}

async function load(go) {
	const instantiate = WebAssembly.instantiateStreaming(get(code), go.importObject).catch((error) => {
		if (error instanceof WebAssembly.CompileError) end("unfit");
		throw error;
	});
	const [{ instance }, image] = await Promise.all([instantiate, downloadMemory()]);
	new Uint8Array(instance.exports.mem.buffer).set(image);
	image.buffer.transfer?.(0); // frees it now
	return instance;
}

function askName() {
	element("welcome").hidden = false;
	return new Promise((resolve) => element("welcome").addEventListener("submit", (event) => {
		event.preventDefault();
		element("name").blur();
		element("welcome").hidden = true;
		resolve(element("name").value);
	}));
}

async function boot() {
	const go = new Go(), loading = orElse("failed", load(go));
	// Leaving the page is the one sure way to stop the program, and it frees the memory.
	const files = await orElse("unstored", openFiles(() => location.replace(`${base}?moved`)));
	const name = query.get("name") || (files.has("/home/identity.json") ? "" : await askName());
	const instance = await loading;
	const crashed = (event) => {
		if (!ended) files.keep("/home/crash.txt", files.lastOutput() + (event?.error?.stack ?? ""));
		end(document.querySelector("canvas") ? "crashed" : "unfit");
	};
	// Some browsers add scripts of their own, whose errors do no harm.
	addEventListener("error", (event) => {
		if (event.error instanceof WebAssembly.RuntimeError || event.filename?.includes(`${base}/`)) crashed(event);
	});
	// A phone takes the graphics from a page in the background, and Fyne cannot set them up again.
	addEventListener("webglcontextlost", () => {
		if (!document.hidden) location.reload();
		document.addEventListener("visibilitychange", () => location.reload());
	}, true);

	globalThis.fs = files.fs;
	globalThis.rookery = {
		tunnel: `${location.origin}${base}/tunnel`, room, name, invite: location.hash,
		edit, choose, play, save, stayAwake,
		shown: () => { element("cover").hidden = !ended; },
		window: {}, // the program's own functions
	};
	// A reload must not take the seat again, or undo a change of name.
	history.replaceState(null, "", base);
	addEventListener("hashchange", () => location.hash && location.reload());
	document.addEventListener("visibilitychange", () => ended || rookery.window.visible?.(!document.hidden));
	supplyClipboard();
	hearTouches();
	await go.run(instance).then(crashed, (error) => crashed({ error }));
}

// Fyne would take these for its own, and keep them from the page's fields and buttons.
for (const part of document.querySelectorAll("#cover, dialog")) {
	for (const kind of ["keydown", "keyup", "mousedown", "mouseup", "mousemove", "contextmenu", "wheel"]) {
		part.addEventListener(kind, (event) => event.stopPropagation());
	}
}

if (query.has("moved")) {
	end("moved");
} else if (!globalThis.WebAssembly?.instantiateStreaming || !globalThis.WebGLRenderingContext) {
	end("unfit");
} else {
	boot();
}
