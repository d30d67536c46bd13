package term

import (
	"context"
	"errors"

	"github.com/skip2/go-qrcode"

	"rookery/ui/internal/home"
	"rookery/ui/internal/post"
)

type letterCommand struct {
	Match string `arg:"" help:"A slow or untimed match's id, or its first characters."`
	QR    bool   `name:"qr" help:"Also print it as a QR code."`
}

func (l letterCommand) Run(c *console) error {
	return c.atHome(func(_ context.Context, h *home.Home) error {
		s, err := findByPost(h, l.Match)
		if err != nil {
			return err
		}
		text, err := post.Office{Home: h}.Text(s)
		if err != nil {
			return err
		}
		emit(c, struct {
			Match  string `json:"match"`
			Letter string `json:"letter"`
		}{s.ID.String(), text})
		c.sayf("%s", text)
		if !l.QR {
			return nil
		}
		code, err := qrcode.New(text, qrcode.Low)
		if err != nil {
			return errors.New("the letter is too long for a QR code: send it as text")
		}
		c.sayf("%s", code.ToSmallString(false))
		return nil
	})
}

// readLetters takes those in a text that is being imported.
func (c *console) readLetters(text string) (read []post.Reading, refused []error) {
	h, err := c.openHome()
	if err != nil {
		return nil, []error{err}
	}
	defer h.Close()
	news := c.newPostNews()
	defer news.finish(h)
	read, refused = post.Office{Home: h, Network: postalNetwork(h), Hear: news.hear}.Paste(text)
	for _, err := range refused {
		if lost, is := errors.AsType[post.LostMatchError](err); is {
			c.sayf("To get the whole match back, send your opponent this:\n\n%s\n", lost.Reply)
		}
	}
	return read, refused
}
