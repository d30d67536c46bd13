// Sound, the screen's lock, and the phone's own files.

const video = document.getElementById("awake");
let audio, awake = false, painting;

// allowMedia is called at each press, without which a browser plays nothing.
export function allowMedia() {
	audio ??= globalThis.AudioContext && new AudioContext();
	audio?.resume().catch(() => {});
	if (awake) stayAwake(true);
}

// play takes 16-bit mono samples.
export function play(bytes, rate) {
	if (audio?.state !== "running") return;
	const samples = new Int16Array(bytes.buffer), buffer = audio.createBuffer(1, samples.length, rate);
	buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / 32768), 0);
	const source = new AudioBufferSourceNode(audio, { buffer });
	source.connect(audio.destination);
	source.start();
}

// Plain http has no wake lock, but a screen stays on while a video plays. This one is blank.
export function stayAwake(on) {
	awake = on;
	if (!on) {
		clearInterval(painting);
		video.srcObject = null;
		return;
	}
	if (!video.srcObject) {
		const picture = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
		const paint = () => picture.getContext("2d").fillRect(0, 0, 16, 16);
		paint();
		painting = setInterval(paint, 1000);
		video.srcObject = picture.captureStream?.() ?? null;
	}
	video.play().catch(() => {}); // the next press tries again
}

export function save(name, bytes) {
	const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
	Object.assign(document.createElement("a"), { href, download: name }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let chooser; // held, or Safari may collect it while it is open

// choose gives a File, or null.
export function choose() {
	chooser = Object.assign(document.createElement("input"), { type: "file" });
	return new Promise((resolve) => {
		chooser.onchange = () => resolve(chooser.files[0] ?? null);
		chooser.oncancel = () => resolve(null);
		chooser.click();
	});
}
