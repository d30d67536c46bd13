package term

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/p2p"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/formation"
	"rookery/ui/internal/prompt"
	"rookery/ui/internal/table"
	"rookery/ui/term/internal/draw"
)

// A source is a match that is played here, or watched.
type source interface {
	Take() []session.Update
	Status(lockstep.View) string
	Link() table.Connection
}

// A narrator tells a match as it goes, to people or as JSON events.
type narrator struct {
	*console
	source
	game      games.Entry
	seats     table.Seats
	prompting bool   // a person is typing
	match     string // is put in the events of a command that tells of several

	view                lockstep.View
	drawn               []engine.Game
	focus               lockstep.Lane    // where the person last acted
	draft               *formation.Draft // nil unless a person here is setting up
	lastProblem, status string
	vacated             error  // why an outside engine has left its seat
	link, route         string // as last told to programs, and to people
}

func (c *console) newNarrator(from source, game games.Entry, seats table.Seats) *narrator {
	return &narrator{console: c, source: from, game: game, seats: seats, focus: lockstep.Lane(len(game.Lanes) / 2)}
}

type actionJSON struct {
	Event    string               `json:"event"`
	Lane     lockstep.Lane        `json:"lane"`
	Number   lockstep.EntryNumber `json:"n"`
	Side     string               `json:"side"`
	Action   engine.Action        `json:"action"`
	Hash     string               `json:"hash"`
	Replayed bool                 `json:"replayed,omitempty"`
	Match    string               `json:"match,omitempty"`
}

// noticeJSON serves the small events.
type noticeJSON struct {
	Event string         `json:"event"`
	Match string         `json:"match,omitempty"`
	Lane  *lockstep.Lane `json:"lane,omitempty"`
	State string         `json:"state,omitempty"`
	Side  string         `json:"side,omitempty"`
	Kind  string         `json:"kind,omitempty"`
	Text  string         `json:"text,omitempty"`
}

func (n *narrator) catchUp() {
	for _, u := range n.Take() {
		before := n.view
		n.view = u.View
		n.tellLink()
		for _, event := range u.Past {
			n.tell(event, true)
		}
		for _, event := range u.Events {
			n.tell(event, false)
		}
		n.tellChanges(before)
		if table.EngineFailed(u.Problem) {
			n.vacated = u.Problem
		} else if u.Problem != nil && u.Problem.Error() != n.lastProblem {
			n.lastProblem = u.Problem.Error()
			n.complain(u.Problem)
		}
	}
	n.tellLink()
	n.tellStatus()
}

// redraw shows the board if it has changed.
func (n *narrator) redraw() {
	if n.view.Started() && !slices.Equal(n.view.States(), n.drawn) {
		n.showBoard()
	}
}

func (n *narrator) tellLink() {
	route, state := n.Link().Route(), "down"
	if n.view.Linked {
		state = map[bool]string{false: "direct", true: "relayed"}[route.Relayed]
	}
	if state != cmp.Or(n.link, "down") {
		emit(n.console, noticeJSON{Event: "link", State: state})
	}
	n.link = state
	if state == "down" {
		n.route = ""
	} else if n.route != state && route.RoundTrip > 0 {
		n.route = state
		n.sayf("Connected: %s.", describe.Route(route))
		emit(n.console, struct {
			Event  string `json:"event"`
			State  string `json:"state"`
			Millis int64  `json:"ms"`
		}{"round_trip", state, route.RoundTrip.Milliseconds()})
	}
}

func (n *narrator) tellStatus() {
	status := n.Status(n.view)
	switch {
	case status == n.status || status == "":
	case n.Link().Mismatch() != p2p.SameVersion && n.json:
		n.complain(errors.New(status))
	case n.view.Started() || n.Link().Mismatch() != p2p.SameVersion:
		n.sayf("%s.", status)
	default:
		return
	}
	n.status = status
}

func (n *narrator) tellChanges(before lockstep.View) {
	v := n.view
	if v.Offline != before.Offline {
		emit(n.console, noticeJSON{Event: map[bool]string{false: "online", true: "offline"}[v.Offline]})
	}
	for lane := range lockstep.Lane(len(v.Lanes)) {
		if kept := v.Lanes[lane].Kept; kept != nil && (!before.Started() || before.Lanes[lane].Kept == nil) {
			emit(n.console, actionJSON{
				"kept", lane, kept.Number, kept.Side.String(), kept.Action, kept.Hash.String(), false, n.match,
			})
		}
	}
	n.tellStatus()
	for _, lane := range describe.LaneNews(n.game, before, v) {
		n.sayf("%s", describe.Lane(n.game, v, lane))
		emit(n.console, struct {
			Event   string        `json:"event"`
			Lane    lockstep.Lane `json:"lane"`
			Outcome *outcomeJSON  `json:"outcome"`
			Claimed bool          `json:"claimed"`
		}{"board", lane, outcomeOf(v.Lanes[lane].Outcome), v.Lanes[lane].Claimed != [2]bool{}})
	}
	if v.Elsewhere && !before.Elsewhere && n.json {
		n.complain(errors.New(describe.Elsewhere()))
	}
	if len(v.Claimable()) > len(before.Claimable()) {
		emit(n.console, noticeJSON{Event: "claimable"})
		if n.seats.Humans(v) == [2]bool{} {
			n.sayf("The opponent is out of time or gone.")
		} else {
			n.sayf("Your opponent is out of time or gone. Type claim, or keep waiting.")
		}
	}
}

func (n *narrator) name(side engine.Side) string {
	return describe.Player(inFull, n.view.Players[side], n.seats.Local())
}

// ownSide is the side from which the match is seen.
func (n *narrator) ownSide() engine.Side {
	here := n.view.Here
	if n.seats.Local() {
		here = n.seats.Humans(n.view)
	}
	if here == [2]bool{false, true} {
		return engine.Black
	}
	return engine.White
}

func (n *narrator) tell(event lockstep.Event, replayed bool) {
	switch e := event.(type) {
	case lockstep.Started:
		n.tellStart()
	case lockstep.Acted:
		n.tellAction(e, replayed)
	case lockstep.TookBack:
		emit(n.console, struct {
			Event  string               `json:"event"`
			Lane   lockstep.Lane        `json:"lane"`
			Number lockstep.EntryNumber `json:"n"`
			To     lockstep.EntryNumber `json:"to"`
			Hash   string               `json:"hash"`
		}{"takeback", e.Lane, e.Number, e.To.Number, e.To.Hash.String()})
		n.sayf("Taken back%s.", n.on(e.Lane))
	case lockstep.Offered:
		undoing := n.seats.Local() && e.Offer.Kind == lockstep.TakebackOffer
		if undoing || replayed && !slices.Contains(n.view.Lanes[e.Lane].Offers, e.Offer) {
			return
		}
		emit(n.console, noticeJSON{
			Event: "offer", Match: n.match, Lane: &e.Lane, Side: e.Offer.By.String(), Kind: e.Offer.Kind.String(),
		})
		n.sayf("%s offers a %v%s.", e.Offer.By.Title(), e.Offer.Kind, n.on(e.Lane))
		if n.seats.Humans(n.view)[e.Offer.By.Other()] {
			n.sayf("%s may type %v to accept.", e.Offer.By.Other().Title(), e.Offer.Kind)
		}
	case lockstep.Declined:
		if !replayed {
			emit(n.console, noticeJSON{
				Event: "declined", Match: n.match, Lane: &e.Lane, Side: e.Offer.By.Other().String(), Kind: e.Offer.Kind.String(),
			})
			n.sayf("%s declines the %v.", e.Offer.By.Other().Title(), e.Offer.Kind)
		}
	case lockstep.Said:
		if !n.view.Here[e.Side] && n.settings.Mutes(n.view.Players[e.Side].Key) {
			return
		}
		emit(n.console, noticeJSON{Event: "chat", Match: n.match, Side: e.Side.String(), Text: e.Text})
		n.sayf("%s says: %s", n.name(e.Side), e.Text)
	}
}

func (n *narrator) on(lane lockstep.Lane) string { return onBoard(n.game, lane) }

// onBoard follows words about one lane. It is empty in a game that has no other.
func onBoard(game games.Entry, lane lockstep.Lane) string {
	if game.Lanes == nil {
		return ""
	}
	return " on board " + game.Lanes[lane]
}

func (n *narrator) tellAction(e lockstep.Acted, replayed bool) {
	told := actionJSON{
		"action", e.Lane, e.Ply.Number, e.Ply.Side.String(), e.Ply.Action, e.Ply.Hash.String(), replayed, n.match,
	}
	if e.Ply.Side == engine.Nobody {
		told.Event = "chance"
	} else {
		n.sayf("%s: %s", e.Ply.Side.Title(), e.Ply.Step.Label)
	}
	emit(n.console, told)
	if !n.json {
		for _, line := range draw.Story(e.Ply.Step) {
			n.sayf("%s", line)
		}
	}
}

func (n *narrator) tellStart() {
	v, side := n.view, n.ownSide()
	plain := func(side engine.Side) string { return lockstep.PlainText(v.Players[side].Name, lockstep.MaxName) }
	seat, opponent, fingerprint := side.String(), plain(side.Other()), v.Players[side.Other()].Key.Fingerprint()
	if v.Here == [2]bool{} {
		seat, opponent, fingerprint = "spectator", "", ""
	}
	var computers []string
	for side, player := range v.Players {
		if player.Computer {
			computers = append(computers, engine.Side(side).String())
		}
	}
	emit(n.console, struct {
		Event       string   `json:"event"`
		Match       string   `json:"match"`
		Game        string   `json:"game"`
		Side        string   `json:"side"`
		Opponent    string   `json:"opponent"`
		Fingerprint string   `json:"fingerprint"`
		Time        string   `json:"time"`
		Position    string   `json:"position"`
		White       string   `json:"white"`
		Black       string   `json:"black"`
		Computers   []string `json:"computers"`
	}{
		"start", v.ID.String(), n.game.Name, seat, opponent, fingerprint,
		v.Terms.Conditions.Time.String(), n.game.PositionOf(v.Starts()),
		plain(engine.White), plain(engine.Black), list(computers),
	})
	n.sayf("Match %s: %s\nWhite: %s\nBlack: %s", v.ID.Short(), describe.Conditions(v.Terms.Conditions),
		n.name(engine.White), n.name(engine.Black))
	if humans := n.seats.Humans(v); humans[side] && !humans[side.Other()] {
		n.sayf("You play %s.", side.Title())
	}
	if goal := draw.Goal(v.Lanes[0].Ply.Step.Next, side); goal != "" {
		n.sayf("%s", goal)
	}
	if n.prompting {
		n.sayf("Type a move such as %s, or help.", n.game.Example)
	}
}

func (n *narrator) showBoard() {
	n.drawn = n.view.States()
	if n.json {
		return
	}
	if engine.SetupTime(n.drawn[0]) > 0 {
		n.showSetup()
		return
	}
	n.sayf("%s", boardwords.Named(draw.Board(n.drawn, n.ownSide()), n.settings.ChessNames))
	for lane := range n.view.Lanes {
		n.showTurn(lockstep.Lane(lane))
	}
}

func (n *narrator) situation(lane lockstep.Lane, side engine.Side) prompt.Situation {
	return prompt.Situation{
		Game: n.game, View: n.view, Lane: lane, Side: side, Local: n.seats.Local(), Shared: n.seats.Shared(),
	}
}

func (n *narrator) showTurn(lane lockstep.Lane) {
	v, on := n.view, n.on(lane)
	if words := describe.Lane(n.game, v, lane); words != "" {
		n.sayf("%s", words)
		if v.Lanes[lane].Outcome.Over() {
			return
		}
	}
	if now := time.Now(); v.Terms.Conditions.Time.Timed() {
		n.sayf("White %s   Black %s%s", describe.Clock(v.Clock(lane, engine.White, now)),
			describe.Clock(v.Clock(lane, engine.Black, now)), on)
	}
	if mover := n.drawn[lane].Turn().Side(); mover != engine.Nobody && !v.Result.Over() {
		n.sayf("%s to move%s.", mover.Title(), on)
	}
	if claim, words, ok := n.situation(lane, n.seats.Speaker(v, lane)).DrawClaim(); ok {
		argument := string(claim.Action)
		if argument == "" && on != "" {
			argument = n.game.Lanes[lane]
		}
		n.sayf("A draw by %s may be claimed: type %s", words, strings.TrimSpace("claim "+argument))
	}
}

// finish tells the result. Its event is the last, so that nothing follows it.
func (n *narrator) finish() {
	result := n.view.Result
	emit(n.console, struct {
		Event     string            `json:"event"`
		Match     string            `json:"match"`
		Outcome   *outcomeJSON      `json:"outcome"`
		Standing  lockstep.Standing `json:"standing"`
		Hash      string            `json:"hash"`
		Delivered bool              `json:"delivered"`
	}{"end", n.view.ID.String(), outcomeOf(result.Outcome), result.Standing, result.Hash.String(), n.view.Delivered})
	n.sayf("%s. %s", describe.Outcome(result.Outcome), describe.Standing(result))
}
