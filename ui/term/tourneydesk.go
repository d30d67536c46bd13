package term

import (
	"cmp"
	"reflect"
	"slices"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
	"rookery/ui/internal/tournament"
)

// tellControls tells everybody what the chair has switched or said.
func (h *announcer) tellControls(t *tournament.Tournament, before, now *tourney.Tournament) {
	if now.Controls != before.Controls {
		h.sayf("%s", describe.Controls(before.Controls, now.Controls))
		emit(h.console, struct {
			Event    string `json:"event"`
			OnPress  bool   `json:"on_press"`
			Approval bool   `json:"approval"`
			Paused   bool   `json:"paused"`
			Silent   bool   `json:"silent"`
		}{"controls", now.OnPress, now.Approval, now.Paused, now.Silent})
	}
	if text := lockstep.PlainText(now.Announcement.Text, tourney.MaxAnnouncement); now.Announcement != before.Announcement {
		if text != "" {
			h.sayf("The organiser says: %s", text)
		}
		emit(h.console, struct {
			Event string `json:"event"`
			Text  string `json:"text"`
		}{"announcement", text})
	}
	if asking := t.AwaitsApproval(); asking != h.asking {
		h.asking = asking
		if asking {
			h.sayf("The organiser has yet to let you in.")
		}
	}
	h.tellOfficers(t, before, now)
}

func (h *announcer) tellOfficers(t *tournament.Tournament, before, now *tourney.Tournament) {
	if now.Deputy != before.Deputy && now.IsOfficer(now.Deputy) {
		h.tellPlayer("deputy", officer(now, now.Deputy), "%s is the deputy.")
	}
	if now.Chair != cmp.Or(before.Chair, now.Organiser) {
		h.tellPlayer("chair", officer(now, now.Chair), "%s now runs the tournament.")
		if t.Organising() && before.Length > 0 {
			h.sayf(organiserHelp)
		}
	}
	if code := t.Code(); code != h.code && code != "" {
		h.code = code
		h.sayf("Players enter with: rookery-cli tourney join %s", code)
		emit(h.console, struct {
			Event  string `json:"event"`
			Code   string `json:"code"`
			Invite string `json:"invite"`
		}{"code", code, t.Invite()})
	}
	silent := t.MayTakeOver() && t.ChairSilent()
	if silent && !h.chairSilent {
		h.sayf("Whoever runs the tournament does not answer. Type takeover to go on with it yourself.")
	}
	h.chairSilent = silent
}

func officer(t *tourney.Tournament, device lockstep.Key) person.Known {
	p, _ := t.At(device)
	return person.Known{Key: device, Name: lockstep.PlainText(p.Name, lockstep.MaxName)}
}

// tellDesk tells the chair what waits for it.
func (h *announcer) tellDesk(t *tourney.Tournament, organiser *tournament.Organiser) {
	told := h.applicants
	h.applicants = nil
	for _, a := range organiser.Applicants() {
		h.applicants = append(h.applicants, a.Key)
		if !slices.Contains(told, a.Key) {
			h.tellApplicant(t, a)
		}
	}
	// The first draw changes with each entrant, so it is told again only once it has been asked for.
	draw, waits := organiser.Proposal()
	if waits && !reflect.DeepEqual(draw, h.proposed) &&
		(len(t.Played) == 0 && h.proposed.Pairs != nil || len(t.Played) > 0 && (t.OnPress || t.Paused)) {
		h.tellDraw(t, draw)
	}
	if organiser.HeldUp() && !h.heldUp {
		h.complain(attend.ErrHeldUp)
	}
	h.heldUp = organiser.HeldUp()
}

func (h *announcer) tellApplicant(t *tourney.Tournament, a attend.Applicant) {
	var claims *person.Known
	if a.Claims == (lockstep.Key{}) {
		h.sayf("%s asks to enter. Type admit or decline, and the name.", a.Label())
	} else {
		claims = new(person.In(t, a.Claims))
		h.sayf("%s asks to go on as %s. Type admit or decline, and the first name.", a.Label(), claims.Label())
	}
	emit(h.console, struct {
		Event string `json:"event"`
		person.Known
		As *person.Known `json:"as,omitempty"`
	}{"applicant", knownAs(a), claims})
}

func (h *announcer) tellDraw(t *tourney.Tournament, draw tourney.Draw) {
	type pairJSON struct {
		White person.Known `json:"white"`
		Black person.Known `json:"black"`
	}
	h.proposed = draw
	pairs, byes := []pairJSON{}, []person.Known{}
	h.sayf("\nThe draw for round %d. Type start, or swap two players.", len(t.Played)+1)
	for i, pair := range draw.Pairs {
		pairs = append(pairs, pairJSON{person.In(t, pair[engine.White]), person.In(t, pair[engine.Black])})
		h.sayf("%4d. %s", i+1, describe.Pair(inFull, t, tourney.Game{Players: pair}))
	}
	for _, key := range draw.Byes {
		byes = append(byes, person.In(t, key))
		h.sayf("  Bye: %s", person.In(t, key).Label())
	}
	emit(h.console, struct {
		Event    string         `json:"event"`
		Round    int            `json:"round"`
		Pairings []pairJSON     `json:"pairings"`
		Byes     []person.Known `json:"byes"`
	}{"draw", len(t.Played) + 1, pairs, byes})
}

func (h *announcer) tellRoll(t *tourney.Tournament, roll []attend.Presence) {
	type rowJSON struct {
		person.Known
		State attend.Doing `json:"state"`
		Board int          `json:"board,omitempty"`
		Left  *int         `json:"left,omitempty"`
	}
	rows := []rowJSON{}
	for _, p := range roll {
		row := rowJSON{person.In(t, p.Key), p.Doing, p.Board.Number, nil}
		if p.Counting {
			row.Left = new(int(p.Left.Seconds()))
		}
		rows = append(rows, row)
		h.sayf("  %s: %s", row.Label(), describe.Presence(p))
	}
	emit(h.console, struct {
		Event string    `json:"event"`
		Rows  []rowJSON `json:"rows"`
	}{"who", rows})
}
