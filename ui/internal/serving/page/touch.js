// Fyne's driver for browsers hears only a mouse, so a finger is made into one. Back closes what is in front.
import { touched } from "./text.js";
import { allowMedia } from "./device.js";

const slop = 8; // in pixels: a finger that moves less has tapped
const friction = 325; // in milliseconds, in which a glide slows to about a third
const nowhere = { clientX: -100, clientY: -100 };
const left = 0, right = 2;

const mouse = (kind, { clientX, clientY }, button = left) =>
	document.dispatchEvent(new MouseEvent(kind, { clientX, clientY, button }));

let finger = null; // {id, start, last, time, speed, moved}
let gliding = 0;

function glide(speed, before) {
	gliding = requestAnimationFrame((now) => {
		const passed = Math.max(0, now - before), slower = speed * Math.exp(-passed / friction);
		rookery.window.glide?.((speed - slower) * friction);
		if (Math.abs(slower) > 0.05) glide(slower, now);
	});
}

function lift() {
	mouse("mouseup", finger.last);
	mouse("mousemove", nowhere); // or what was touched would stay lit
	finger = null;
}

// The right button, on the board, is how a piece or a shot is called off.
function cancel() {
	if (!finger) return;
	mouse("mousemove", finger.last = finger.start);
	mouse("mousedown", finger.last, right);
	mouse("mouseup", finger.last, right);
	if (!finger.moved) mouse("mousemove", finger.last = nowhere); // or it would be a tap
	lift();
}

const point = ({ clientX, clientY }) => ({ clientX, clientY });
const ownTouch = (event) => [...event.changedTouches].find((touch) => touch.identifier === finger?.id);

const handlers = {
	touchstart(event) {
		cancelAnimationFrame(gliding);
		if (event.touches.length > 1) return cancel();
		const touch = event.changedTouches[0], start = point(touch);
		finger = { id: touch.identifier, start, last: start, time: event.timeStamp, speed: 0, moved: false };
		mouse("mousemove", start);
		mouse("mousedown", start);
		rookery.window.sync?.();
	},
	touchmove(event) {
		const touch = ownTouch(event);
		if (!touch) return;
		finger.moved ||= Math.hypot(touch.clientX - finger.start.clientX, touch.clientY - finger.start.clientY) > slop;
		if (!finger.moved) return;
		const speed = (finger.last.clientY - touch.clientY) / Math.max(1, event.timeStamp - finger.time);
		Object.assign(finger, { last: point(touch), time: event.timeStamp, speed: (finger.speed + 2 * speed) / 3 });
		mouse("mousemove", finger.last);
	},
	touchend(event) {
		if (!ownTouch(event)) return;
		if (event.timeStamp - finger.time < 100 && Math.abs(finger.speed) > 0.3) glide(finger.speed, performance.now());
		lift();
		touched();
	},
	touchcancel: cancel,
};

// A page may add to the history, and start a sound, only once it has been pressed.
function pressed() {
	allowMedia();
	if (!history.state) history.pushState("inside", "");
}

export function hearTouches() {
	// Fyne scrolls by dragging only on what calls itself a phone or a tablet, and an iPad calls itself a Mac.
	if (matchMedia("(pointer: coarse)").matches && !/Android|iPhone|iPad/.test(navigator.userAgent)) {
		Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} iPad` });
	}
	for (const [kind, handle] of Object.entries(handlers)) {
		document.addEventListener(kind, (event) => {
			if (event.target.tagName !== "CANVAS") return;
			if (event.cancelable) event.preventDefault();
			handle(event);
		}, { passive: false });
	}
	document.addEventListener("touchend", pressed);
	document.addEventListener("click", pressed);
	addEventListener("popstate", () => {
		if (history.state || location.hash) return;
		rookery.window.back?.((handled) => (handled ? history.forward() : history.back()));
	});
}
