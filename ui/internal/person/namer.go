package person

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"rookery/lockstep"
)

// A Namer leaves a fingerprint out wherever a name is enough. The zero value never does.
type Namer struct {
	groups  []group
	friends []Known
}

// A group has keys by how their names look: two at most, which is a clash already.
type group map[string][]lockstep.Key

// With adds people whom a player could be mistaken for.
func (n Namer) With(people ...Known) Namer {
	g := group{}
	for _, k := range people {
		if look := looks(k.Name); len(g[look]) < 2 && !slices.Contains(g[look], k.Key) {
			g[look] = append(g[look], k.Key)
		}
	}
	return Namer{append(slices.Clip(n.groups), g), n.friends}
}

// Calling has friends go by the names that the player has chosen.
func (n Namer) Calling(friends []Known) Namer {
	n.friends = friends
	return n.With(friends...)
}

// Name is made plain, and has the fingerprint if it needs one.
func (n Namer) Name(k Known) string {
	k = Called(n.friends, k)
	return strings.TrimSpace(lockstep.PlainText(k.Name, lockstep.MaxName) + n.Mark(k))
}

// Mark is the fingerprint as it follows the name, or empty.
func (n Namer) Mark(k Known) string {
	look := looks(Called(n.friends, k).Name)
	clashes := slices.ContainsFunc(n.groups, func(g group) bool {
		return slices.ContainsFunc(g[look], func(key lockstep.Key) bool { return key != k.Key })
	})
	// A name could bring a false fingerprint of its own.
	if n.groups == nil || clashes || look == "" || strings.Contains(look, "#") {
		return " #" + k.Key.Fingerprint()
	}
	return ""
}

// twins has each Latin letter, and then the digits and the Greek and Cyrillic letters that pass for it in either case.
var twins = strings.Fields("aαа bβв cсϲ dԁ eεе hηнһ jјϳ kκк li1|ıιіӏ mμм nν o0οо pρр qԛ sѕ tτт wԝ xχх yυуү zζ")

// looks is the same for names that a reader would take for one.
func looks(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Mn, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		r = unicode.ToLower(r)
		if i := slices.IndexFunc(twins, func(all string) bool { return strings.ContainsRune(all, r) }); i >= 0 {
			return rune(twins[i][0])
		}
		return r
	}, norm.NFKD.String(lockstep.PlainText(name, lockstep.MaxName)))
}
