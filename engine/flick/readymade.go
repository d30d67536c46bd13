package flick

import (
	"strings"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// readyMade draws each formation's ranks from the front to the back. Labels use the names, but no state does.
var readyMade = []struct{ name, ranks string }{
	{message.Fixed("Classic"), "N......N ........ PPPPPPPP R.BQKB.R"},
	{message.Fixed("Fortress"), "........ ..PPPP.. .PNRQRNP ..PBKBP."},
	{message.Fixed("Phalanx"), ".PPPPPP. PN....NP ...RQR.. ...BKB.."},
	{message.Fixed("Spearhead"), "....Q... ...RPR.. .PNPPPNP ..PBKBP."},
	{message.Fixed("Battery"), "R.N.Q.NR .B....B. .PPPPPP. ...PKP.."},
	{message.Fixed("Pincers"), "RN.PP.NR B..P...B ...PQP.. ..PPKP.."},
	{message.Fixed("Chequers"), "P.P.P.P. .N.B.B.N ..PRQRP. ...PKP.."},
	{message.Fixed("Left hook"), "QRR..... NNBP.... BPPPPP.. ...PKP.."},
	{message.Fixed("Right hook"), ".....RRQ ....PBNN ...PPPPB ..PPKP.."},
	{message.Fixed("Tortoise"), "........ ...PPPP. .BPRQRPB ..PNKNP."},
	{message.Fixed("Skirmish"), "P.P..P.P .P.NN.P. .B.PQP.B ...RKR.."},
	{message.Fixed("Column"), "...PQP.. ...PRP.. ..NPRPN. ..BPKPB."},
	{message.Fixed("Crescent"), "R..PP..R .N..P.N. .BPPQPB. ...PKP.."},
	{message.Fixed("Two walls"), ".PPPPPP. ........ .NBRQRBN ...PKP.."},
}

// Formations lists the ready-made formations. A setup begins with the first.
func Formations(side engine.Side) []Formation {
	formations := make([]Formation, len(readyMade))
	for i, made := range readyMade {
		formations[i] = drawn(side, made.ranks)
	}
	return formations
}

func drawn(side engine.Side, ranks string) Formation {
	f := Formation{side: side}
	for row, rank := range strings.Fields(ranks) {
		for file := range len(rank) {
			f.roles[board.SquareAt(file, (3-row)^(7*int(side)))] = board.RoleOf(rank[file])
		}
	}
	return f
}

// Name is the name of the ready-made formation that this is, or empty.
func (f Formation) Name() string {
	for i, made := range Formations(f.side) {
		if made == f {
			return readyMade[i].name
		}
	}
	return ""
}

func named(side engine.Side, name string) (Formation, bool) {
	joined := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	for i, made := range readyMade {
		if strings.EqualFold(joined(made.name), joined(name)) {
			return Formations(side)[i], true
		}
	}
	return Formation{}, false
}
