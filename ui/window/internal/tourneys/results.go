package tourneys

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/ui/window/internal/bracket"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/export"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
)

func (p *page) export() {
	state := p.state
	name := "tournament-" + state.ID.Short()
	p.Dialogs.Menu(words.Say("Export"), "",
		notice.Plain(words.Say("Standings as CSV"), func() { p.Dialogs.SaveAs(name+".csv", export.TournamentCSV(state)) }),
		notice.Plain(words.Say("Games as PGN"), func() {
			p.Dialogs.Export(name+".pgn", func() ([]byte, error) { return export.TournamentPGN(state) })
		}),
		notice.Plain(words.Say("A page to print"), func() {
			p.Dialogs.SaveAs(name+".html", export.TournamentHTML(state, export.Printed))
		}),
		notice.Plain(words.Say("FIDE report (TRF)"), func() {
			p.Dialogs.Export(name+".trf", func() ([]byte, error) { return export.TournamentTRF(state) })
		}))
}

// views are the other ways to see the results.
func (p *page) views() []notice.Action {
	views := []notice.Action{notice.Plain(words.Say("Crosstable"), p.openCrosstable)}
	if p.state.Format == tourney.Knockout {
		views = append(views, notice.Plain(words.Say("Bracket"), p.openBracket))
	}
	if t := p.Attendance.Tournament(); t != nil && t.ID == p.state.ID {
		views = append(views, notice.Plain(words.Say("On phones"), p.showAddress))
	}
	return views
}

// open shows a view of the tournament, which is told of each new state.
func (p *page) open(title string, content fyne.CanvasObject, show func(*tourney.Tournament, person.Namer)) {
	var shown *tourney.Tournament
	refresh := func() {
		if state := p.part.state(); state != shown {
			shown = state
			show(state, p.People.AmongField(state))
		}
	}
	refresh()
	p.Nav.Open(nav.Page{Content: nav.Under(nav.Bar(p.part.reopen, title), content), Refresh: refresh})
}

func (p *page) openBracket() {
	const line = 26
	tree := bracket.New(line)
	scroll := container.NewScroll(look.Inset(look.Margin, look.Custom(tree.Whole, tree.Resize, tree.Container)))
	p.open(words.Say("Bracket"), scroll, func(state *tourney.Tournament, names person.Namer) {
		tree.Show(state, names)
		scroll.Refresh()
	})
}

func (p *page) openCrosstable() {
	const widest = 200
	var rows [][]string
	table := widget.NewTable(func() (int, int) { return len(rows), len(rows[0]) },
		func() fyne.CanvasObject { return look.Inset(look.Tight, look.Body(" ").Lines(1)) },
		func(at widget.TableCellID, o fyne.CanvasObject) {
			text := o.(*fyne.Container).Objects[0].(*look.Text)
			text.SetIn(rows[at.Row][at.Col], map[bool]fyne.ThemeColorName{
				true: look.Muted, false: theme.ColorNameForeground,
			}[at.Row == 0])
		})
	content := look.Inset(look.Gap, container.NewBorder(nil, look.Small(describe.CrosstableKey()), nil, nil, table))
	table.StickyRowCount, table.OnSelected = 1, table.Unselect
	p.open(words.Say("Crosstable"), content, func(state *tourney.Tournament, names person.Namer) {
		head, lines := describe.Crosstable(names, state)
		rows = slices.Insert(lines, 0, head)
		for column := range head {
			longest := slices.MaxFunc(rows, func(a, b []string) int {
				return utf8.RuneCountInString(a[column]) - utf8.RuneCountInString(b[column])
			})
			table.SetColumnWidth(column, min(widest, look.Body(longest[column]).Natural().Width+look.Break))
		}
		table.Refresh()
	})
}

// showAddress gives the QR code of the page of results, once this device serves it.
func (p *page) showAddress() {
	network := p.Connection.Network()
	if network == nil {
		return
	}
	url := network.Serving.Status().ResultsURL()
	if url != "" {
		p.Dialogs.PopUp(words.Say("Results on phones"),
			look.Column(look.Gap, cards.CentredQRCode(url, 6), look.Body(url).Centred()))
		return
	}
	p.Dialogs.Menu(words.Say("Results on phones"), words.Say("Any phone on this network can follow the pairings and standings, and also play."),
		notice.Primary(words.Say("Let phones join"), func() {
			p.Connection.LetPhonesJoin(true, func(err error) {
				status := network.Serving.Status()
				p.Report(cmp.Or(err, status.Problem))
				if status.URL() != "" {
					p.showAddress()
				}
			})
		}))
}
