package simulator

import (
	"crypto/ed25519"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/internal/matchfile"
)

// A plan is what a seed settles before the match opens. Runs differ in kind, and not only in their dice,
// because a fault that is always on hides the bugs that need a calm spell.
type plan struct {
	game       games.Entry
	conditions lockstep.Conditions
	book       map[string]engine.Action // what the players prefer, by position
	intents    int                      // how many the players have left

	faultEvery time.Duration
	// onlyLongPartitions leaves both players at their screens while they are apart, which is how claims come to cross.
	onlyLongPartitions bool
	garbleOneIn        int // frames; 0 for a link that garbles none
	latency            time.Duration
	twoStreams         bool // so the homes echo
	claims             bool // the players claim and abort when they may
	witnessed          bool // the homes exchange records with the third peer meanwhile
	scripted           bool // the run is a scene, with no fault but those that it calls for
}

// nearlyFifty is a chess position in which a draw can soon be claimed.
const nearlyFifty = "r3k3/8/8/8/8/8/8/4K2R w - - 97 80"

func (w *world) drawPlan(seed uint64) {
	all := games.All()
	game := all[seed%uint64(len(all))]
	p := plan{
		game: game, intents: 12 + w.random.IntN(32),
		conditions: lockstep.Conditions{
			Game: game.Name, Version: game.Version(), Options: engine.Options{},
			Colour: pick(w, lockstep.RandomColour, lockstep.HostIsWhite, lockstep.HostIsBlack),
			Time: pick(w, lockstep.TimeControl{}, lockstep.TimeControl{}, lockstep.TimeControl{Base: 20_000},
				lockstep.TimeControl{Base: 300_000, Increment: 2_000}, lockstep.TimeControl{Base: 600_000}),
		},
		faultEvery:  pick(w, 3*time.Second, 6*time.Second, 20*time.Second),
		garbleOneIn: pick(w, 0, 4, 12),
		latency:     pick(w, 5*time.Millisecond, 150*time.Millisecond, time.Second),
		twoStreams:  w.oneIn(4), claims: !w.oneIn(3), onlyLongPartitions: w.oneIn(8), witnessed: w.oneIn(4),
	}
	mysterious := hasOption(game, "mystery") && w.oneIn(2)
	switch c := &p.conditions; {
	case mysterious:
		p.begin(w, rehearsals()[game.Name].toChance())
	case game.Name == "standard" && w.oneIn(3):
		c.Position = nearlyFifty
	case hasOption(game, "setup") && !w.oneIn(4):
		c.Options["setup"] = pick(w, "hidden", "hidden", "hidden", "open")
	case w.oneIn(3):
		c.Rated = w.oneIn(2)
	default:
		p.begin(w, rehearsals()[game.Name].toEnd())
	}
	p.conditions.Rated = p.conditions.Rated || p.witnessed && p.conditions.Position == ""
	w.plan = p
	w.tell("%+v", p.conditions)
}

func (p *plan) begin(w *world, r rehearsal) {
	p.conditions.Options, p.conditions.Position, p.book = r.options, r.shortlyBeforeItsEnd(w), r.book
}

func hasOption(game games.Entry, name string) bool {
	return slices.ContainsFunc(game.Options, func(o games.Option) bool { return o.Name == name })
}

// open gives each home the file that an invite leaves it with.
func (w *world) open() {
	arbiter := w.bytes32()
	w.witness.identity = ed25519.NewKeyFromSeed(arbiter[:])
	w.seat(lockstep.Terms{Pairing: []byte("board 1"), Arbiter: lockstep.KeyOf(w.witness.identity)})
	for _, h := range w.homes {
		h.disk = newDisk(h, matchfile.Encode(matchfile.Stored{Items: h.saved}))
		h.backUp()
		w.after(w.upTo(time.Second), h.boot)
	}
}

// seat makes the two homes, with the plan's terms.
func (w *world) seat(terms lockstep.Terms) {
	terms.Conditions, terms.UnixMilli, terms.Edition = w.plan.conditions, epoch.UnixMilli(), lockstep.CurrentEdition
	var secrets [2]lockstep.Secret
	for seat, name := range []string{"host", "guest"} {
		seed := w.bytes32()
		h := &home{world: w, name: name, seat: lockstep.Seat(seat), identity: ed25519.NewKeyFromSeed(seed[:])}
		h.view.Result.Standing = lockstep.Unfinished
		key := lockstep.KeyOf(h.identity)
		w.homes[seat], secrets[seat] = h, w.bytes32()
		terms.Players[seat] = lockstep.Player{Key: key, Name: name, Commitment: secrets[seat].Commitment(key)}
	}
	var signatures [2]lockstep.Signature
	for seat, h := range w.homes {
		signatures[seat] = terms.Sign(h.seat, h.identity)
	}
	for seat, h := range w.homes {
		h.saved = must(terms.Open(signatures, secrets[seat]))
	}
}
