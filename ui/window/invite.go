package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"github.com/skip2/go-qrcode"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

func inviteScreen(s *shell) screen {
	create := offerCard(s, "Invite a friend", onlineMatch, primary("Create invite", func() { s.start(s.choice.Game, app.ByInvite) }))
	outgoing, shown := look.Column(0, create), ""
	page := look.Page(look.Heading("Invite"), outgoing, joinCard(s), look.Flow(buttons(plain("Check network", s.checkNetwork))...))
	return screen{content: page, refresh: func() {
		invite := ""
		if s.search != nil {
			invite = s.search.invite
		}
		if invite == shown {
			return
		}
		shown = invite
		if invite == "" {
			look.Fill(outgoing, create)
		} else {
			look.Fill(outgoing, inviteCard(s, invite, s.search.reach))
		}
		page.Refresh()
	}}
}

func inviteCard(s *shell, invite, reach string) fyne.CanvasObject {
	var copyButton *look.Button
	copyButton = look.Primary("Copy", func() {
		fyne.CurrentApp().Clipboard().SetContent(invite)
		copyButton.SetText("Copied")
	})
	card := []fyne.CanvasObject{look.Row(look.Caption("Send this to your friend", reach+" It seats one player."), copyButton)}
	if s.mode() != p2p.Internet {
		card = append(card, look.Flow(buttons(plain("Make it work over the internet", func() {
			s.askInternet("", func() { s.start(s.choice.Game, app.ByInvite) })
		}))...))
	}
	if code, err := qrcode.New(invite, qrcode.Low); err == nil {
		// Four units for each module, whatever their number, keep the code sharp enough to scan.
		bitmap := code.Image(-1)
		picture := look.Picture(bitmap, min(300, 4*float32(bitmap.Bounds().Dx())))
		picture.ScaleMode = canvas.ImageScalePixels
		card = append(card, container.NewCenter(picture))
	}
	return look.Card(append(card, look.Small(invite))...)
}

func joinCard(s *shell) fyne.CanvasObject {
	input := look.NewInput("rookery:…")
	input.OnSubmitted = func(text string) {
		invite, err := p2p.ParseInvite(text)
		s.report(err)
		if err == nil {
			s.join("the host", invite, nil)
		}
	}
	return look.Card(look.Caption("Join a friend", "Paste the invite, or the whole message."), input, look.Flow(buttons(
		plain("Paste", func() {
			pasted := fyne.CurrentApp().Clipboard().Content()
			input.SetText(lockstep.PlainText(pasted, 2_000))
			input.OnSubmitted(pasted)
		}),
		plain("Join", func() { input.OnSubmitted(input.Text) }),
	)...))
}
