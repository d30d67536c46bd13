// Package prompt works out what the player may do now in a match that is under way, and what a typed action means.
// It does nothing itself, and knows no screen and no table.
package prompt

import (
	"cmp"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
)

// A Kind is one thing that a player may do.
type Kind uint8

// The kinds. Those from Accept on come with an intent.
const (
	Undo Kind = iota
	Hint
	AgreeDraw // for both sides, on one device
	ClaimWin
	KeepWaiting
	BackToLive
	Standings
	Accept
	Decline
	Takeback
	OfferDraw
	ClaimDraw
	Abort
	Resign
)

// A Choice is something that is offered, though perhaps not at this moment.
type Choice struct {
	Kind     Kind
	Intent   lockstep.Intent
	Disabled bool
}

// A Prompt is the most pressing thing in a match.
type Prompt struct {
	Title, Detail string
	Alarming      bool
	Routine       bool // the choices are those of any turn
	Choices       []Choice
}

// A Situation is a match that is under way, as one person sees it.
type Situation struct {
	Game games.Entry
	View lockstep.View
	Lane lockstep.Lane
	Side engine.Side // for which the person acts, or Nobody

	Local, Shared bool
	CanUndo       bool
	Browsing      bool          // an earlier ply is in sight
	Overruled     bool          // a tournament's organiser has settled the game
	WaitsAt       *lockstep.Ply // where the player chose to keep waiting, and not to claim

	Status string // what keeps the match from going on as usual
	Alert  string // what the mover must know, such as a check
}

// Prompt says where the match stands, and what may be done.
func (s Situation) Prompt() Prompt {
	seated := s.Side != engine.Nobody
	if !s.View.Started() {
		p := Prompt{Title: s.Status}
		if seated {
			p.Choices = []Choice{{Abort, lockstep.Abort{}, !s.View.CanAbort}}
		}
		return p
	}
	p := Prompt{Title: s.turnWords(), Detail: s.Status, Alarming: s.Status != ""}
	if s.View.Terms.ByPost() && s.Status == describe.ByPost(s.View, time.Now()) {
		p.Alarming = false
	}
	if s.addOffers(&p) {
		return p
	}
	claimable := ClaimableAt(s.View)
	switch {
	case seated && claimable != nil && claimable != s.WaitsAt:
		p.Title = s.claimWords()
		p.Choices = []Choice{{Kind: ClaimWin}, {Kind: KeepWaiting}}
	case s.Overruled:
		p.Title, p.Choices = words.Say("The organiser has settled this game"), []Choice{{Kind: Standings}}
	case s.Browsing:
		p.Choices = []Choice{{Kind: BackToLive}}
	case !seated:
	case engine.SetupTime(s.head().Ply.Step.Next) > 0:
		p.Choices = s.waysOut()
		if s.Local || s.View.Terms.Conditions.Time.Slow() {
			p.Choices = p.Choices[:1] // the setup's own buttons need the room
		}
	default:
		s.addRoutine(&p)
	}
	return p
}

// ClaimableAt is the latest ply of the first lane that can be claimed, or nil.
func ClaimableAt(v lockstep.View) *lockstep.Ply {
	if lanes := v.Claimable(); len(lanes) > 0 {
		return v.Lanes[lanes[0]].Ply
	}
	return nil
}

func (s Situation) head() lockstep.LaneView { return s.View.Lanes[s.Lane] }

// Pending is the first offer in a lane that waits for the person's answer.
func (s Situation) Pending(lane lockstep.Lane) (_ lockstep.Offer, found bool) {
	for _, offer := range s.View.Lanes[lane].Offers {
		if s.Side != engine.Nobody && offer.By != s.Side {
			return offer, true
		}
	}
	return lockstep.Offer{}, false
}

// addOffers reports whether one waits for the person's answer.
func (s Situation) addOffers(p *Prompt) bool {
	for lane := range lockstep.Lane(len(s.View.Lanes)) {
		for _, offer := range s.View.Lanes[lane].Offers {
			if s.Side == engine.Nobody || s.Side == offer.By {
				p.Detail = cmp.Or(p.Detail, s.offerWords(lane, offer))
			}
		}
		if offer, found := s.Pending(lane); found {
			p.Title = s.offerWords(lane, offer)
			p.Choices = []Choice{
				{Kind: Accept, Intent: lockstep.Answer{Lane: lane, Kind: offer.Kind, Accept: true}},
				{Kind: Decline, Intent: lockstep.Answer{Lane: lane, Kind: offer.Kind}},
			}
			return true
		}
	}
	return false
}

func (s Situation) addRoutine(p *Prompt) {
	p.Routine = true
	add := func(choices ...Choice) { p.Choices = append(p.Choices, choices...) }
	lane := s.head()
	if lane.Outcome.Over() {
		// On one device, nothing on a finished board says who would be resigning.
		add(Choice{Resign, lockstep.Resign{}, s.Shared})
		return
	}
	p.Detail = cmp.Or(p.Detail, describe.Lane(s.Game, s.View, s.Lane))
	if s.Local {
		add(Choice{Kind: Undo, Disabled: !s.CanUndo}, Choice{Kind: Hint, Disabled: !lane.CanAct[s.Side]})
	} else if !s.View.Terms.Conditions.Rated {
		add(Choice{Takeback, lockstep.Propose{Lane: s.Lane, Kind: lockstep.TakebackOffer}, !lane.CanTakeBack[s.Side]})
	}
	claim, grounds, drawn := s.DrawClaim()
	switch {
	case drawn:
		p.Detail = cmp.Or(p.Detail, words.Say("You may claim a draw by %s.", grounds))
		add(Choice{Kind: ClaimDraw, Intent: claim})
	case ClaimableAt(s.View) != nil:
		add(Choice{Kind: ClaimWin})
	case s.View.CanAbort: // which is as good as a draw, and takes its place
	case s.Shared:
		add(Choice{Kind: AgreeDraw})
	case !s.Local:
		add(Choice{Kind: OfferDraw, Intent: lockstep.Propose{Lane: s.Lane, Kind: lockstep.DrawOffer}})
	}
	add(s.waysOut()...)
}

// waysOut ends with Resign, so that its place never comes to mean Abort.
func (s Situation) waysOut() (ways []Choice) {
	if s.View.CanAbort {
		ways = append(ways, Choice{Kind: Abort, Intent: lockstep.Abort{}})
	}
	return append(ways, Choice{Kind: Resign, Intent: lockstep.Resign{}})
}

// DrawClaim finds a draw that the person may claim now or, failing that, together with a move.
func (s Situation) DrawClaim() (claim lockstep.ClaimDraw, grounds string, ok bool) {
	v, lane, side := s.View, s.Lane, s.Side
	game := v.Lanes[lane].Ply.Step.Next
	claim.Lane = lane
	if side == engine.Nobody || !v.Lanes[lane].CanAct[side] {
		return claim, "", false
	}
	if claims := game.Claims(); len(claims) > 0 {
		return claim, describe.Grounds(claims[0], ""), true
	}
	for _, action := range game.Legal(side) {
		if step, err := game.Apply(side, action); err == nil && len(step.Next.Claims()) > 0 {
			return lockstep.ClaimDraw{Lane: lane, Action: action}, describe.Grounds(step.Next.Claims()[0], step.Label), true
		}
	}
	return claim, "", false
}
