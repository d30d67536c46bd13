package collection

import (
	"strconv"
	"strings"
	"time"

	"rookery/engine/message"
)

// Days are a day, a month or a year of the calendar, between two midnights in UTC. The zero value sets no bound.
type Days struct{ First, After time.Time }

// ParseDays reads a date that begins with its year, such as 2024-03-15, 2024.03 or PGN's 2024.??.??. A time after it is
// ignored.
func ParseDays(text string) (Days, error) {
	date, _, _ := strings.Cut(strings.TrimSpace(text), "T")
	date, _, _ = strings.Cut(date, " ")
	parts := strings.FieldsFunc(date, func(r rune) bool { return strings.ContainsRune("-./", r) })
	for len(parts) > 0 && strings.Trim(parts[len(parts)-1], "?0") == "" {
		parts = parts[:len(parts)-1]
	}
	numbers, length, sound := [3]int{0, 1, 1}, [3]int{}, 0 < len(parts) && len(parts) <= 3 && len(parts[0]) == 4
	for i := 0; sound && i < len(parts); i++ {
		number, err := strconv.ParseUint(parts[i], 10, 16)
		numbers[i], length, sound = int(number), [3]int{}, err == nil
		length[i] = 1
	}
	first := time.Date(numbers[0], time.Month(numbers[1]), numbers[2], 0, 0, 0, 0, time.UTC)
	if year, month, day := first.Date(); !sound || numbers != [3]int{year, int(month), day} || year < 2 {
		return Days{}, message.Errorf("%.40q is not a date: write the year first, as in 2024-03-15, 2024-03 or 2024", text)
	}
	return Days{first, first.AddDate(length[0], length[1], length[2])}, nil
}

// UnmarshalText is ParseDays.
func (d *Days) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDays(string(text))
	return err
}

// dayOf is the day that the player's own calendar showed.
func dayOf(moment time.Time) int64 {
	year, month, day := moment.Local().Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).UnixMilli()
}
