package lockstep

import (
	"crypto/ed25519"
	"slices"

	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// A statement is something signed outside any match: the author's key, the signature, and a value.
// The signature covers a topic too, so a statement cannot be replayed under another.
const statementHead = ed25519.PublicKeySize + ed25519.SignatureSize

func statementBytes(topic string, body []byte) []byte {
	return labelled("statement", []byte(topic), body)
}

// State signs a value under a topic.
func State[T any](identity ed25519.PrivateKey, topic string, value T) []byte {
	key, body := KeyOf(identity), canon.Encode(value)
	return slices.Concat(key[:], ed25519.Sign(identity, statementBytes(topic, body)), body)
}

// CheckStatement checks the signature of what State wrote, and gives the value's bytes.
func CheckStatement(topic string, statement []byte) (author Key, body []byte, _ error) {
	if len(statement) <= statementHead {
		return author, nil, message.Errorf("it is cut short")
	}
	author, signature, body := Key(statement), statement[len(author):statementHead], statement[statementHead:]
	if !ed25519.Verify(author[:], statementBytes(topic, body), signature) {
		return author, nil, message.Errorf("its signature is false")
	}
	return author, body, nil
}

// ReadStatement also reads the value, strictly.
func ReadStatement[T any](topic string, statement []byte) (author Key, value T, _ error) {
	author, body, err := CheckStatement(topic, statement)
	if err != nil {
		return author, value, err
	}
	if value, err = canon.Decode[T](body); err != nil {
		err = message.Errorf("it is unreadable: %w", err)
	}
	return author, value, err
}
