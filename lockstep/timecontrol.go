package lockstep

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"rookery/engine/message"
	"rookery/lockstep/canon"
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

// Days is the time for each move of a slow match.
type Days uint8

// MaxDays is the slowest pace.
const MaxDays Days = 14

const day = 24 * time.Hour

// Duration converts the span.
func (d Days) Duration() time.Duration { return time.Duration(d) * day }

// A TimeControl is each player's time and what a move adds to it, or else the days for each move.
// The zero value is untimed.
type TimeControl struct {
	Base, Increment Millis
	Days            Days
}

// MarshalCBOR writes the days alone, or else the base and the increment.
func (t TimeControl) MarshalCBOR() ([]byte, error) {
	if t.Slow() {
		return canon.Encode(t.Days), nil
	}
	return canon.Encode([]Millis{t.Base, t.Increment}), nil
}

// UnmarshalCBOR reads what MarshalCBOR wrote.
func (t *TimeControl) UnmarshalCBOR(data []byte) error {
	if clock, err := canon.Read[[2]Millis](data); err == nil {
		*t = TimeControl{Base: clock[0], Increment: clock[1]}
		return nil
	}
	days, err := canon.Read[Days](data)
	*t = TimeControl{Days: days}
	return err
}

// Slow reports that each move may take days.
func (t TimeControl) Slow() bool { return t.Days > 0 }

// Timed reports whether there are clocks.
func (t TimeControl) Timed() bool { return t.Base > 0 }

var errTimeRange = message.Errorf(
	"a clock starts with more than 0 and at most 1440 minutes, and gains at most 3600 seconds a move")

var errDaysRange = message.Errorf("a slow game has 1 to %d whole days a move", MaxDays)

func (t TimeControl) check() error {
	if t.Days > MaxDays || t.Slow() && t != (TimeControl{Days: t.Days}) {
		return errDaysRange
	}
	if t.Base < 0 || t.Base > maxBase || t.Increment < 0 || t.Increment > maxIncrement || t.Base == 0 && t.Increment > 0 {
		return errTimeRange
	}
	return nil
}

var timePattern = regexp.MustCompile(`^(\d{0,6}\.?\d{1,9})(?:\s*[+|]\s*(\d{0,6}\.?\d{1,9}))?$`)

var daysPattern = regexp.MustCompile(`^([\d.]{1,9})\s*d(?:ays?)?$`)

// ParseTimeControl reads minutes plus seconds of increment, such as "3+2" or "0.5+0"; days a move, such as "3d"; or "none".
func ParseTimeControl(text string) (TimeControl, error) {
	tidy := strings.ToLower(strings.TrimSpace(strings.ReplaceAll(text, ",", ".")))
	if tidy == "none" {
		return TimeControl{}, nil
	}
	if parts := daysPattern.FindStringSubmatch(tidy); parts != nil {
		days, err := strconv.Atoi(parts[1])
		if err != nil || days < 1 || days > int(MaxDays) {
			return TimeControl{}, errDaysRange
		}
		return TimeControl{Days: Days(days)}, nil
	}
	parts := timePattern.FindStringSubmatch(tidy)
	if parts == nil {
		return TimeControl{}, message.Errorf(
			"%.40q is not a time control: write minutes+seconds, like 3+2, days a move, like 3d, or none", text)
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
	if t.Slow() {
		return strconv.Itoa(int(t.Days)) + "d"
	}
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
