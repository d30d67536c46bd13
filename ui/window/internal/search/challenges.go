package search

import (
	"fmt"
	"slices"

	"rookery/ui/internal/person"
	"rookery/ui/window/internal/people"

	"rookery/ui/internal/describe"
	"rookery/ui/internal/online"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/notice"
)

// Challenges are those that wait for the player's answer.
type Challenges struct {
	Search  *Search
	People  *people.Book
	Waiting []*online.Challenge
}

// Update reports whether any of them is new.
func (all *Challenges) Update(now []*online.Challenge) bool {
	known := all.Waiting
	all.Waiting = now
	return slices.ContainsFunc(now, func(c *online.Challenge) bool { return !slices.Contains(known, c) })
}

// Decline answers them all.
func (all *Challenges) Decline() {
	for _, c := range all.Waiting {
		c.Answer(false)
	}
	all.Waiting = nil
}

// Notice is the first of them, or else the search in progress.
func (all *Challenges) Notice() (notice.Notice, bool) {
	if len(all.Waiting) == 0 {
		return all.Search.Notice()
	}
	c := all.Waiting[0]
	name := all.People.Among().Name(person.Known{Key: c.Invite.Host, Name: c.Name})
	answer := func(accept bool) {
		c.Answer(accept)
		all.Waiting = slices.DeleteFunc(all.Waiting, func(other *online.Challenge) bool { return other == c })
		all.Search.Changed()
		if accept {
			all.Search.Join(name, c.Invite, &c.Conditions)
		}
	}
	return notice.Notice{
		Title: words.Say("%s challenges you", name), Detail: describe.Seat(c.Conditions, c.Computer),
		Offer:   notice.Offer{Subject: fmt.Sprintf("%p", c), Accept: func() { answer(true) }},
		Actions: []notice.Action{notice.Plain(words.Say("Decline"), func() { answer(false) })},
	}, true
}
