package tournament

import (
	"context"

	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/online"
)

type (
	Folder   = folder
	Bulletin = bulletin
)

const Protocol = service

var FolderOf = folderOf

func (d folder) EntryPath(index int) string             { return d.entryPath(index) }
func (d folder) EntryNames() []string                   { return d.entryNames() }
func (d folder) Write(index int, e tourney.Entry) error { return d.write(index, e) }

func (d folder) Read(most int) (*tourney.Tournament, []tourney.Entry, error) { return d.read(most) }

func (t *Tournament) Network() *online.Network { return t.service.network }
func (t *Tournament) Poke()                    { t.visitor.poke.Fire() }

func (o *Organiser) Receive(ctx context.Context, from lockstep.Key, v attend.Visit) (Bulletin, bool) {
	return o.receive(ctx, from, v)
}
