package lockstep

import (
	"bytes"

	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// An exported record is this line, one byte of format version, and the CBOR array of the messages.
const exportMagic = "Rookery record\n"

// exportVersion follows the edition, so that an older program knows a record for a newer one's, and not for a damaged one.
func (e Edition) exportVersion() byte { return byte(e) + 1 }

// Export writes the whole record, chat included, for one of its players.
func (r *Record) Export() []byte { return export(r.signed()) }

func (r *Record) signed() []envelope {
	messages := make([]envelope, len(r.messages))
	for i, m := range r.messages {
		messages[i] = m.envelope
	}
	return messages
}

// Share writes the record as a file that anybody can verify.
func (r *Record) Share() []byte { return Share(r.Items()) }

// Share exports a stored match without the players' chat, on which nothing else in a record depends. It checks nothing.
func Share(stored []Item) []byte {
	var messages []envelope
	for _, item := range stored {
		if m, public := item.public(); public {
			messages = append(messages, m)
		}
	}
	return export(messages)
}

func export(messages []envelope) []byte {
	var terms Terms
	if len(messages) > 0 {
		terms, _ = canon.Decode[Terms](messages[0].Body) // whoever verifies the record finds that out
	}
	return append(append([]byte(exportMagic), terms.Edition.exportVersion()), canon.Encode(messages)...)
}

// Verify replays an exported record. Every byte of one is either signed or has only one accepted value.
func Verify(catalogue Catalogue, exported []byte) (*Record, error) {
	body, ok := bytes.CutPrefix(exported, []byte(exportMagic))
	switch {
	case len(exported) > MaxRecord:
		return nil, message.Errorf("a record is at most %d MiB", MaxRecord>>20)
	case !ok && LooksExported(exported):
		return nil, message.Errorf(
			"this record was saved as text, which changes its bytes: export it again straight to a file")
	case !ok || len(body) == 0:
		return nil, message.Errorf("this is not an exported Rookery record")
	case body[0] > CurrentEdition.exportVersion():
		return nil, message.Errorf("%w: the record has format version %d, and this program reads up to %d",
			ErrUnsupported, body[0], CurrentEdition.exportVersion())
	}
	messages, err := canon.Decode[[]envelope](body[1:])
	if err != nil {
		return nil, message.Errorf("the record is damaged: %w", err)
	}
	r, err := newRecord(catalogue, messages)
	if err != nil {
		return nil, err
	}
	if body[0] != r.terms.Edition.exportVersion() {
		return nil, message.Errorf("the record is damaged: its format version is not that of its terms")
	}
	for i, m := range messages[2:] {
		if added, err := r.add(m); err != nil {
			return nil, message.Errorf("message %d: %w", i+3, err)
		} else if !added {
			return nil, message.Errorf("message %d repeats an earlier one", i+3)
		}
	}
	return r, nil
}

// Merge adds what another copy of the match holds, and reports whether any of it was new. What this copy has no room for
// is passed over, or a cheat could keep an answer from it.
func (r *Record) Merge(other *Record) (grown bool) {
	for _, m := range other.messages {
		if other.id == r.id {
			added, _ := r.addVerified(m.envelope)
			grown = grown || added
		}
	}
	return grown
}

// Items gives the record's messages as a match's file stores them.
func (r *Record) Items() []Item {
	items := make([]Item, len(r.messages))
	for i, m := range r.messages {
		items[i] = canon.Encode(item{Message: &m.envelope})
	}
	return items
}

// LooksExported recognises a record by its start, even after an editor or a shell has re-encoded it.
func LooksExported(data []byte) bool {
	start := bytes.ReplaceAll(data[:min(len(data), 64)], []byte{0}, nil)
	return bytes.HasPrefix(bytes.TrimLeft(start, "\ufeff\xff\xfe \r\n"), []byte(exportMagic[:len(exportMagic)-1]))
}
