package lockstep

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"rookery/engine/message"
)

// Millis is a span of time in the unit that records hold.
type Millis int64

func millis(d time.Duration) Millis { return Millis(d.Milliseconds()) }

// Duration converts the span.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

const (
	maxBase      Millis = 24 * 60 * 60 * 1000
	maxIncrement Millis = 60 * 60 * 1000
)

// A TimeControl is each player's time, and what a move adds to it. The zero value is untimed.
type TimeControl struct {
	_               struct{} `cbor:",toarray"`
	Base, Increment Millis
}

// Timed reports whether there are clocks.
func (t TimeControl) Timed() bool { return t.Base > 0 }

var errTimeRange = message.Errorf(
	"a clock starts with more than 0 and at most 1440 minutes, and gains at most 3600 seconds a move")

func (t TimeControl) check() error {
	if t.Base < 0 || t.Base > maxBase || t.Increment < 0 || t.Increment > maxIncrement || t.Base == 0 && t.Increment > 0 {
		return errTimeRange
	}
	return nil
}

var timePattern = regexp.MustCompile(`^(\d{0,6}\.?\d{1,9})(?:\s*[+|]\s*(\d{0,6}\.?\d{1,9}))?$`)

// ParseTimeControl reads minutes plus seconds of increment, such as "3+2" or "0.5+0", or "none".
func ParseTimeControl(text string) (TimeControl, error) {
	tidy := strings.ToLower(strings.TrimSpace(strings.ReplaceAll(text, ",", ".")))
	if tidy == "none" {
		return TimeControl{}, nil
	}
	parts := timePattern.FindStringSubmatch(tidy)
	if parts == nil {
		return TimeControl{}, message.Errorf("%.40q is not a time control: write minutes+seconds, like 3+2, or none", text)
	}
	base, baseErr := time.ParseDuration(parts[1] + "m")
	increment, incrementErr := time.ParseDuration("0" + parts[2] + "s")
	t := TimeControl{Base: millis(base.Round(time.Millisecond)), Increment: millis(increment)}
	if errors.Join(baseErr, incrementErr, t.check()) != nil || !t.Timed() {
		return TimeControl{}, errTimeRange
	}
	return t, nil
}

func (t TimeControl) String() string {
	if !t.Timed() {
		return "none"
	}
	// Five decimals of a minute are finer than a millisecond.
	minutes := strconv.FormatFloat(t.Base.Duration().Minutes(), 'f', 5, 64)
	return strings.TrimSuffix(strings.TrimRight(minutes, "0"), ".") + "+" +
		strconv.FormatFloat(float64(t.Increment)/1000, 'f', -1, 64)
}

func (t TimeControl) clocks() [2]time.Duration {
	return [2]time.Duration{t.Base.Duration(), t.Base.Duration()}
}
