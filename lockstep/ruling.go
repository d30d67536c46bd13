package lockstep

import (
	"bytes"
	"crypto/ed25519"

	"rookery/engine"

	"rookery/engine/message"
)

const rulingTopic, warrantTopic, deputysTopic = "ruling", "warrant", "deputy ruling"

// A Ruling is an arbiter's word on the match of one pairing. It travels in the record, so that a home which never heard
// of the tournament rates the match as the others do. It changes no result.
type Ruling struct {
	_       struct{} `cbor:",toarray"`
	Pairing []byte
	Serial  uint32 // the highest holds
	// Overrules marks the results that do not count for a rating, by their winner.
	Overrules [3]bool
}

// A SignedRuling can be made before its match has begun, or without a copy of it.
type SignedRuling []byte

// Sign makes the ruling the arbiter's.
func (r Ruling) Sign(arbiter ed25519.PrivateKey) SignedRuling { return State(arbiter, rulingTopic, r) }

// A Warrant lets a deputy rule in an arbiter's name.
type Warrant []byte

type delegation struct {
	_      struct{} `cbor:",toarray"`
	Deputy Key
	Scope  engine.Hash // is a part of every pairing that it covers
}

// NewWarrant covers the matches of one tournament. It cannot be taken back.
func NewWarrant(arbiter ed25519.PrivateKey, deputy Key, tournament engine.Hash) Warrant {
	return State(arbiter, warrantTopic, delegation{Deputy: deputy, Scope: tournament})
}

type deputysRuling struct {
	_       struct{} `cbor:",toarray"`
	Ruling  Ruling
	Warrant Warrant
}

// SignUnder makes the ruling that of the arbiter who gave the warrant.
func (r Ruling) SignUnder(w Warrant, deputy ed25519.PrivateKey) SignedRuling {
	return State(deputy, deputysTopic, deputysRuling{Ruling: r, Warrant: w})
}

// Read checks the signature, and any warrant.
func (s SignedRuling) Read() (arbiter Key, _ Ruling, _ error) {
	arbiter, own, err := ReadStatement[Ruling](rulingTopic, s)
	if err == nil {
		return arbiter, own, nil
	}
	deputy, made, notDeputys := ReadStatement[deputysRuling](deputysTopic, s)
	if notDeputys != nil {
		return Key{}, Ruling{}, err
	}
	arbiter, granted, err := ReadStatement[delegation](warrantTopic, made.Warrant)
	if err == nil && (granted.Deputy != deputy || !bytes.Contains(made.Ruling.Pairing, granted.Scope[:])) {
		err = message.Errorf("its warrant is for another deputy or tournament")
	}
	return arbiter, made.Ruling, err
}

func (s SignedRuling) envelope() envelope {
	return envelope{Version: protocolVersion, Kind: kindRuling, Body: s}
}

// AddRuling reports whether the record lacked it.
func (r *Record) AddRuling(s SignedRuling) (added bool, _ error) { return r.add(s.envelope()) }

func (r *Record) addRuling(m envelope) error {
	arbiter, ruling, err := SignedRuling(m.Body).Read()
	switch {
	case err != nil:
		return message.Errorf("the ruling is refused: %w", err)
	case r.terms.Arbiter == Key{} || arbiter != r.terms.Arbiter || !bytes.Equal(ruling.Pairing, r.terms.Pairing):
		return message.Errorf("the ruling is not the arbiter's on this match")
	case r.rulings == maxEndings:
		return message.Errorf("a match holds at most %d rulings", maxEndings)
	}
	r.rulings++
	if ruling.Serial > r.ruling.Serial {
		r.ruling = ruling
	} else if ruling.Serial == r.ruling.Serial {
		// An arbiter's restored backup can use a serial again.
		for winner, overruled := range ruling.Overrules {
			r.ruling.Overrules[winner] = r.ruling.Overrules[winner] || overruled
		}
	}
	return nil
}
