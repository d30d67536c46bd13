package simulator

import "time"

// A network keeps the promise of a session's Link and no more: frames come in order while a stream lasts,
// and whoever sent one that was lost or came out of turn is afterwards told of a new stream.
type network struct {
	partitions int
	connected  bool
	clearAt    [2]time.Duration // when the last thing that is in order reaches each seat
	sent       int
	latest     [2]int // the highest-numbered frame that has reached each seat
}

// silenceLimit is how long a dead stream can go unnoticed.
const silenceLimit = 3 * time.Second

// reconnect brings the link up or down, after any change in who can be reached.
func (w *world) reconnect() {
	n := &w.network
	possible := n.partitions == 0 && w.homes[0].online() && w.homes[1].online()
	if possible == n.connected {
		return
	}
	n.connected = possible
	for _, h := range w.homes {
		switch {
		case possible:
			h.signalUp(h.inOrder(w.upTo(w.plan.latency)))
		case h.driver != nil:
			// What is on its way gets there only until the stream breaks.
			breaks := w.now + w.upTo(w.plan.latency)
			w.cancel(func(e event) bool { return e.home == h && e.frame && e.at > breaks && w.oneIn(2) })
			w.schedule(event{at: w.now + w.upTo(silenceLimit), home: h, signal: true, run: func() {
				if !n.connected {
					w.tell("%s: the link is down", h.name)
					h.driver.Unlinked()
				}
			}})
		}
	}
}

// inOrder is when something sent to the home now arrives, if it overtakes nothing.
func (h *home) inOrder(delay time.Duration) time.Duration {
	at := &h.network.clearAt[h.seat]
	*at = max(*at, h.now+delay)
	return *at
}

func (h *home) signalUp(at time.Duration) {
	h.schedule(event{at: at, home: h, signal: true, run: func() {
		if h.network.connected {
			h.tell("%s: a stream is open", h.name)
			h.driver.Linked()
		}
	}})
}

func (h *home) Echo(frame []byte) {
	if h.plan.twoStreams {
		h.Send(frame)
	}
}

func (h *home) Send(frame []byte) {
	h.mayCrash(crashBeforeSending)
	h.trace.Write(frame)
	h.checkSent(frame)
	if !h.network.connected {
		return
	}
	h.network.sent++
	to, number, delay := h.opponent(), h.network.sent, h.upTo(h.plan.latency)
	if !h.playing || h.plan.garbleOneIn == 0 || !h.oneIn(h.plan.garbleOneIn) {
		to.deliver(frame, number, to.inOrder(delay))
		return
	}
	fault, stray := pick(h.world, lostFrame, repeatedFrame, lateFrame, strayFrame), h.now+delay+h.upTo(silenceLimit)
	h.tell("%s: frame %d: %s", h.name, number, fault)
	h.count(fault)
	switch fault {
	case lateFrame:
		to.deliver(frame, number, to.inOrder(delay+h.upTo(12*time.Second)))
		return
	case repeatedFrame:
		to.deliver(frame, number, to.inOrder(delay))
		to.deliver(frame, number, stray)
	case strayFrame:
		to.deliver(frame, number, stray)
	}
	h.signalUp(stray + h.upTo(time.Second))
}

func (h *home) deliver(frame []byte, number int, at time.Duration) {
	h.schedule(event{at: at, home: h, signal: true, frame: true, run: func() {
		latest := &h.network.latest[h.seat]
		if number < *latest {
			h.count(overtakenFrame)
		}
		*latest = max(*latest, number)
		h.tell("%s gets frame %d: %v", h.name, number, unwrap(frame))
		h.driver.Receive(frame)
	}})
}
