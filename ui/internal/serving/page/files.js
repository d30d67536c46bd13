// Gives Go's package os its files, by the part of Node's fs that it calls. They are held in memory, and a sync returns
// once IndexedDB has committed every change.
//
// One tab owns the store: the last to have opened it. Each commit checks that, so another tab can store no move, and
// therefore sends none, even if it was frozen and has not heard.

const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };
const ownerKey = "owner"; // every path begins with a slash
const folderMode = 0o40700, fileMode = 0o100600;
const saveWithin = 1000; // in milliseconds, for what nobody syncs
const keptOutput = 32 << 10;

const failure = (code) => Object.assign(new Error(code), { code });
const clean = (path) => "/" + path.split("/").filter((part) => part && part !== ".").join("/");
const parentOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";

function finished(transaction) {
	return new Promise((resolve, reject) => {
		transaction.oncomplete = resolve;
		transaction.onabort = () => reject(transaction.error);
	});
}

function openDatabase() {
	return new Promise((resolve, reject) => {
		const request = indexedDB.open("rookery", 1);
		request.onupgradeneeded = () => request.result.createObjectStore("files");
		request.onsuccess = () => resolve(request.result);
		request.onerror = () => reject(request.error);
	});
}

// A Store has the nodes by path. A node is {data, modified}, and a folder's data is null.
class Store {
	nodes = new Map([["/", { data: null, modified: 0 }]]);
	#changed = new Set();
	#owner = crypto.getRandomValues(new Uint32Array(4)).join();
	#last = Promise.resolve();
	#database;
	#timer;
	#lost;

	async #begin() {
		const begin = () => this.#database.transaction("files", "readwrite", { durability: "strict" });
		try {
			return begin();
		} catch {
			// Safari closes the database of a page that has been in the background.
			this.#database = await openDatabase();
			return begin();
		}
	}

	async open(lost) {
		this.#lost = lost;
		this.#database = await openDatabase();
		const transaction = await this.#begin(), files = transaction.objectStore("files");
		const paths = files.getAllKeys(), nodes = files.getAll();
		files.put(this.#owner, ownerKey);
		await finished(transaction);
		paths.result.forEach((path, i) => path !== ownerKey && this.nodes.set(path, nodes.result[i]));

		const tabs = new BroadcastChannel("rookery"), check = () => this.commit().catch(() => {});
		tabs.onmessage = check;
		tabs.postMessage("opened");
		document.addEventListener("visibilitychange", check);
	}

	// set takes undefined to remove a node.
	set(path, node) {
		if (node) this.nodes.set(path, node);
		else this.nodes.delete(path);
		this.#changed.add(path);
		this.#timer ??= setTimeout(() => this.commit().catch(() => {}), saveWithin);
	}

	// commit waits its turn, so that it cannot succeed while an earlier one, which has its changes, may yet fail.
	commit() {
		const next = this.#last.then(() => this.#write());
		this.#last = next.catch(() => {});
		return next;
	}

	// sync spares a transaction if all is stored, as each may have to wait for a frame to be drawn.
	sync() {
		const next = this.#last.then(() => this.#changed.size > 0 ? this.#write() : undefined);
		this.#last = next.catch(() => {});
		return next;
	}

	async #write() {
		clearTimeout(this.#timer);
		this.#timer = undefined;
		const paths = [];
		try {
			const transaction = await this.#begin(), files = transaction.objectStore("files");
			files.get(ownerKey).onsuccess = ({ target }) => {
				if (target.result !== this.#owner) {
					transaction.abort();
					return this.#lost();
				}
				for (const path of this.#changed) {
					paths.push(path);
					if (this.nodes.has(path)) files.put(this.nodes.get(path), path);
					else files.delete(path);
				}
				this.#changed.clear();
			};
			await finished(transaction);
		} catch (error) {
			paths.forEach((path) => this.#changed.add(path));
			throw failure(error?.name === "QuotaExceededError" ? "ENOSPC" : "EIO");
		}
	}
}

// calls gives the functions of fs without their callbacks. Each returns its result or a promise, or throws.
function calls(store) {
	const descriptors = new Map();
	let lastDescriptor = 2;
	const find = (path) => {
		if (!store.nodes.has(clean(path))) throw failure("ENOENT");
		return store.nodes.get(clean(path));
	};
	const opened = (fd) => {
		if (!descriptors.has(fd)) throw failure("EBADF");
		return descriptors.get(fd);
	};
	const bytesOf = (node) => {
		if (!node.data) throw failure("EISDIR");
		return node.data;
	};
	const place = (path, node) => {
		if (find(parentOf(clean(path))).data) throw failure("ENOTDIR");
		store.set(clean(path), node);
	};
	// A file that is open may have been renamed or removed.
	const resize = (node, size) => {
		const data = new Uint8Array(size);
		data.set(bytesOf(node).subarray(0, size));
		Object.assign(node, { data, modified: Date.now() });
		store.nodes.forEach((other, path) => other === node && store.set(path, node));
	};
	const describe = ({ data, modified }) => ({
		dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0,
		mode: data ? fileMode : folderMode, size: data?.length ?? 0,
		atimeMs: modified, mtimeMs: modified, ctimeMs: modified, isDirectory: () => !data,
	});
	const readdir = (path) => [...store.nodes.keys()]
		.filter((other) => other !== "/" && parentOf(other) === clean(path))
		.map((other) => other.slice(other.lastIndexOf("/") + 1));
	return {
		readdir,
		stat: (path) => describe(find(path)),
		lstat: (path) => describe(find(path)),
		fstat: (fd) => describe(opened(fd).node),
		fsync: () => store.sync(),
		close: (fd) => void descriptors.delete(fd),
		ftruncate: (fd, size) => resize(opened(fd).node, size),
		utimes: (path, _, seconds) => place(path, Object.assign(find(path), { modified: seconds * 1000 })),
		open(path, flags) {
			const exists = store.nodes.has(clean(path));
			if (exists && flags & constants.O_EXCL) throw failure("EEXIST");
			if (!exists && flags & constants.O_CREAT) place(path, { data: new Uint8Array(), modified: Date.now() });
			const node = find(path);
			if (node.data && flags & constants.O_DIRECTORY) throw failure("ENOTDIR");
			if (flags & constants.O_TRUNC) resize(node, 0);
			descriptors.set(++lastDescriptor, { node, position: 0, appends: flags & constants.O_APPEND });
			return lastDescriptor;
		},
		read(fd, buffer, offset, length, position) {
			const file = opened(fd), start = position ?? file.position;
			const part = bytesOf(file.node).subarray(start, start + length);
			buffer.set(part, offset);
			if (position === null) file.position += part.length;
			return part.length;
		},
		write(fd, buffer, offset, length, position) {
			const file = opened(fd), size = bytesOf(file.node).length;
			const start = position ?? (file.appends ? size : file.position);
			resize(file.node, Math.max(size, start + length));
			file.node.data.set(buffer.subarray(offset, offset + length), start);
			if (position === null) file.position = start + length;
			return length;
		},
		mkdir(path) {
			if (store.nodes.has(clean(path))) throw failure("EEXIST");
			place(path, { data: null, modified: Date.now() });
		},
		// Nothing renames or removes a folder.
		rename(from, to) {
			const node = find(from);
			bytesOf(node);
			place(to, node);
			if (clean(from) !== clean(to)) store.set(clean(from), undefined);
		},
		unlink(path) {
			bytesOf(find(path));
			store.set(clean(path), undefined);
		},
		rmdir(path) {
			throw failure(find(path).data ? "ENOTDIR" : "ENOSYS");
		},
	};
}

// openFiles takes the store from any other tab. It calls lost if another tab takes it in turn.
export async function openFiles(lost) {
	const store = new Store();
	await store.open(lost);
	const { writeSync } = globalThis.fs, fs = { ...globalThis.fs, constants }, decoder = new TextDecoder();
	let output = "";
	fs.writeSync = (fd, buffer) => {
		output = (output + decoder.decode(buffer)).slice(0, keptOutput);
		return writeSync(fd, buffer);
	};
	for (const [name, call] of Object.entries(calls(store))) {
		fs[name] = (...args) => {
			const callback = args.pop(), printing = name === "write" && args[0] <= 2;
			// Go has to return to the page before it is called back.
			new Promise((resolve) => resolve(printing ? writeSync(args[0], args[1]) : call(...args)))
				.then((result) => callback(null, result), (error) => callback(error.code ? error : failure("EIO")));
		};
	}
	return {
		fs,
		has: (path) => store.nodes.has(path),
		// lastOutput is what the runtime itself has printed, as it does when it crashes.
		lastOutput: () => output,
		keep(path, text) {
			store.set(path, { data: new TextEncoder().encode(text), modified: Date.now() });
			store.commit().catch(() => {});
		},
	};
}
