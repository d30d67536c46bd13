// Package flags holds what the window's and the terminal's command lines read alike. It knows nothing of their commands.
package flags

import (
	"reflect"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"rookery/p2p"
)

// IgnoreCase takes in any case each value that is one of a list, a network mode, a length of time or a match's id.
// Paths, names, positions and addresses keep theirs, and a type that reads its own text sees to it itself.
func IgnoreCase() kong.Option {
	return kong.PostBuild(func(k *kong.Kong) error {
		return kong.Visit(k.Model, func(node kong.Visitable, next kong.Next) error {
			if v, isValue := node.(*kong.Value); isValue && isCaseless(v) {
				v.Mapper = lowered{v.Mapper}
			}
			return next(nil)
		})
	})
}

func isCaseless(v *kong.Value) bool {
	kind := v.Target.Type()
	return v.Enum != "" || v.Name == "match" || kind == reflect.TypeFor[p2p.Mode]() ||
		kind == reflect.TypeFor[time.Duration]()
}

// lowered hands its mapper the next value in small letters.
type lowered struct{ kong.Mapper }

func (l lowered) Decode(ctx *kong.DecodeContext, target reflect.Value) error {
	if text, isText := ctx.Scan.Peek().Value.(string); isText {
		token := ctx.Scan.Pop()
		token.Value = strings.ToLower(text)
		ctx.Scan.PushToken(token)
	}
	return l.Mapper.Decode(ctx, target)
}
