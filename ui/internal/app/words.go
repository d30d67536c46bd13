package app

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/engine/games"
	"rookery/engine/ladders"
	"rookery/lockstep"
	"rookery/p2p"
)

var reasonWords = map[engine.Reason]string{
	engine.DeadPosition:     "dead position: neither side can win",
	engine.Threefold:        "threefold repetition",
	engine.Fivefold:         "fivefold repetition",
	engine.FiftyMoves:       "the fifty-move rule",
	engine.SeventyFiveMoves: "the 75-move rule",
	engine.NoPieces:         "losing every piece",
	engine.Explosion:        "blowing up the king",
	engine.HordeTaken:       "capturing the whole horde",
	engine.HillReached:      "reaching the hill",
	engine.RaceWon:          "finishing first",
	engine.RaceTied:         "both kings finishing",
	engine.ThirdCheck:       "giving three checks",
	flick.TwelveTurns:       "twelve turns in which nothing fell",
	ladders.KingKilled:      "killing the king",
	ladders.GateReached:     "reaching the gate",
	ladders.KeepHeld:        "holding the keep",
	ladders.FlagCaptured:    "capturing the flag",
	ladders.ThreeBoards:     "taking three boards",
}

// ReasonWords puts a reason as it follows "by".
func ReasonWords(r engine.Reason) string { return cmp.Or(reasonWords[r], string(r)) }

// OutcomeWords says who won and why.
func OutcomeWords(o engine.Outcome) string {
	switch won := o.Winner != engine.Nobody; {
	case !o.Over():
		return "Unfinished"
	case won && o.Reason == asRecorded:
		return o.Winner.Title() + " wins"
	case o.Reason == asRecorded:
		return "Draw"
	case won && o.Reason == engine.Timeout:
		return o.Winner.Title() + " wins on time"
	case won && o.Reason == lockstep.Abandonment:
		return o.Winner.Title() + " wins: " + o.Winner.Other().Title() + " left"
	case o.Reason == flick.KingFell:
		return o.Winner.Title() + " wins: " + o.Winner.Other().Title() + "'s king has fallen"
	case o.Reason == flick.BothKingsFell:
		return "Draw: both kings have fallen"
	case o.Reason == ladders.BoardsSplit:
		return "Draw: neither side can reach three boards"
	case won:
		return o.Winner.Title() + " wins by " + ReasonWords(o.Reason)
	case o.Reason == engine.TimeoutDraw:
		return "Draw: time ran out, but the other side cannot win"
	case o.Reason == lockstep.ResignationDraw:
		return "Draw: a resignation, but the other side cannot win"
	case o.Reason == lockstep.Resignation:
		return "Nobody wins: both resigned"
	case o.Reason == engine.Reason(lockstep.Forfeit):
		return "Nobody wins: both forfeit"
	case o.Reason == engine.Reason(lockstep.Aborted):
		return "Aborted"
	case o.Reason == engine.Reason(lockstep.Disputed):
		return "Disputed"
	}
	return "Draw by " + ReasonWords(o.Reason)
}

// StandingWords says how firmly the record proves the outcome.
func StandingWords(r lockstep.Result) string {
	if r.Conceded {
		return "Claimed, and conceded by the other's program."
	}
	return map[lockstep.Standing]string{
		lockstep.Forfeit:  "The signed record shows a broken rule.",
		lockstep.Proved:   "Proved by the signed record.",
		lockstep.Aborted:  "It ended before both had moved.",
		lockstep.Disputed: "The claim is contested, so the match counts for nobody.",
		lockstep.Claimed:  "This is one player's claim. It counts unless it is contested.",
		Unsigned:          "Imported from PGN, with no signatures.",
	}[r.Standing]
}

// GameTitle is a game's title, or its name if it is unknown.
func GameTitle(name string) string {
	entry, _ := games.Find(name)
	return cmp.Or(entry.Title, name)
}

// ConditionsWords describes a match's game, clock and stakes. They may be a stranger's, so the text is made plain.
func ConditionsWords(c lockstep.Conditions) string {
	words := []string{GameTitle(c.Game), "no clock", "casual"}
	if c.Time.Timed() {
		words[1] = c.Time.String()
	}
	if c.Rated {
		words[2] = "rated"
	}
	options := maps.Clone(c.Options)
	if entry, err := games.Find(c.Game); err == nil {
		for _, o := range entry.Options {
			if options[o.Name] == o.Default {
				delete(options, o.Name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		words = append(words, name+" "+options[name])
	}
	if c.Private {
		words = append(words, "private")
	}
	if c.Position != "" {
		words = append(words, "from a set position")
	}
	return lockstep.PlainText(strings.Join(words, " · "), lockstep.MaxChat)
}

// OfferWords describes conditions to the player who would be the guest.
func OfferWords(c lockstep.Conditions) string {
	return ConditionsWords(c) + map[lockstep.Colour]string{
		lockstep.HostIsWhite: " · you play Black", lockstep.HostIsBlack: " · you play White",
	}[c.Colour]
}

// SeatWords adds who would be the opponent, if that is a computer.
func SeatWords(c lockstep.Conditions, computer bool) string {
	if computer {
		return OfferWords(c) + " · against a computer"
	}
	return OfferWords(c)
}

// PlayerWords names a player. Only in a local match is the fingerprint left out: the second key there means nothing.
func PlayerWords(p lockstep.Player, local bool) string {
	if local {
		return lockstep.PlainText(p.Name, lockstep.MaxName)
	}
	return p.Label()
}

// Title names the players of a stored match, White first.
func (s Summary) Title() string {
	return PlayerWords(s.Players[engine.White], s.Local()) + " – " + PlayerWords(s.Players[engine.Black], s.Local())
}

// LowTime is when a clock begins to show tenths.
const LowTime = 10 * time.Second

// ClockWords writes the time left.
func ClockWords(left time.Duration) string {
	seconds := int(left / time.Second)
	switch {
	case left < LowTime:
		return fmt.Sprintf("0:%02d.%d", seconds, left%time.Second/(time.Second/10))
	case left < time.Hour:
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// ElsewhereWords says why a match has stopped signing.
const ElsewhereWords = "This identity is playing the match on another device, so nothing more is signed here"

func status(v lockstep.View) string {
	kept := slices.ContainsFunc(v.Lanes, func(lane lockstep.LaneView) bool { return lane.Kept != nil })
	switch {
	case v.Result.Over() || v.Here == [2]bool{true, true}:
		return ""
	case v.Elsewhere:
		return ElsewhereWords
	case v.Offline && kept:
		return "You are offline; your move is saved"
	case v.Offline:
		return "You are offline"
	case !v.Started():
		return "Waiting for the opponent"
	case kept:
		return "Your move is saved, and is sent when your opponent is back"
	case !v.Linked && len(v.Lanes) == 1 && v.Lanes[0].Running != engine.Nobody:
		return "Reconnecting; " + v.Lanes[0].Running.Title() + "'s clock is running"
	case !v.Linked && len(v.Lanes) > 1 && v.Terms.Conditions.Time.Timed():
		return "Reconnecting; the clocks are running"
	case !v.Linked || !v.Levelled:
		return "Reconnecting"
	}
	for _, lane := range v.Lanes {
		for side, lag := range lane.Lag {
			if v.Here[side] && lag >= time.Second {
				return fmt.Sprintf("Lag: your opponent counts %d s more against your clock", lag/time.Second)
			}
		}
	}
	return ""
}

// DrawClaim finds a draw that a side may claim now or, failing that, together with a move, whose label it gives.
func DrawClaim(v lockstep.View, lane lockstep.Lane, side engine.Side) (claim lockstep.ClaimDraw, words string, ok bool) {
	game := v.Lanes[lane].Ply.Step.Next
	claim.Lane = lane
	if side == engine.Nobody || !v.Lanes[lane].CanAct[side] {
		return claim, "", false
	}
	if claims := game.Claims(); len(claims) > 0 {
		return claim, ReasonWords(claims[0]), true
	}
	for _, action := range game.Legal(side) {
		if step, err := game.Apply(side, action); err == nil && len(step.Next.Claims()) > 0 {
			return lockstep.ClaimDraw{Lane: lane, Action: action}, ReasonWords(step.Next.Claims()[0]) + " after " + step.Label, true
		}
	}
	return claim, "", false
}

// RouteState is direct or relayed.
func RouteState(r p2p.Route) string {
	if r.Relayed {
		return "relayed"
	}
	return "direct"
}

// RouteWords says how a link runs, with its round trip once that is known.
func RouteWords(r p2p.Route) string {
	if r.RoundTrip == 0 {
		return RouteState(r)
	}
	return fmt.Sprintf("%s, %d ms", RouteState(r), max(1, r.RoundTrip.Round(time.Millisecond).Milliseconds()))
}

// InternetWarning is what a player is told before mode internet is turned on.
const InternetWarning = "Rookery will ask your router to open a port, and use public relays and the libp2p DHT. " +
	"Your opponents, other players and those servers will see your internet address."

// FindingTitle names a check of the network and its verdict.
func FindingTitle(f p2p.Finding) string {
	return map[string]string{"multicast": "Finding players nearby", "relays": "Relays", "port_mapping": "Port mapping", "reachability": "Being dialled"}[f.Check] + ": " + string(f.Verdict)
}

// ResultWords puts a result in one line, for a list. A claim is shown as a claim.
func ResultWords(r lockstep.Result) string {
	if r.Standing == lockstep.Claimed {
		return OutcomeWords(r.Outcome) + " (claimed)"
	}
	return OutcomeWords(r.Outcome)
}

// ClaimWords follows the name of an opponent from whom the win can be claimed.
func ClaimWords(v lockstep.View) string {
	if c := v.Terms.Conditions; c.Rated && !c.Time.Timed() {
		return "has stopped moving"
	}
	return "is out of time or gone"
}
