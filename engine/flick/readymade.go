package flick

import (
	"strings"

	"rookery/engine"
	"rookery/engine/internal/board"
)

// readyMade draws each formation's ranks from the front to the back. Labels use the names, but no state does.
var readyMade = []struct{ name, ranks string }{
	{"Classic", "N......N ........ PPPPPPPP R.BQKB.R"},
	{"Fortress", "........ ..PPPP.. .PNRQRNP ..PBKBP."},
	{"Phalanx", "PPPPPPPP .N....N. ...RQR.. ...BKB.."},
	{"Spearhead", "....Q... ...RPR.. .PNPPPNP ..PBKBP."},
	{"Battery", "R.N.Q.NR .B....B. .PPPPPP. ...PKP.."},
	{"Pincers", "RN....NR BP....PB P..PQP.P ...PKP.."},
	{"Chequers", "P.P.P.P. .N.B.B.N ..PRQRP. ...PKP.."},
	{"Left hook", "QRR..... NNBP.... BPPPPP.. ...PKP.."},
	{"Right hook", ".....RRQ ....PBNN ...PPPPB ..PPKP.."},
	{"Tortoise", "........ ...PPPP. .BPRQRPB ..PNKNP."},
	{"Skirmish", "P.P..P.P .P.NN.P. .B.PQP.B ...RKR.."},
	{"Column", "...PQP.. ...PRP.. ..NPRPN. ..BPKPB."},
	{"Crescent", "R......R PN....NP .PBPQPB. ..PPKP.."},
	{"Two walls", ".PPPPPP. ........ .NBRQRBN ...PKP.."},
}

// Formations lists the ready-made formations. A setup begins with the first.
func Formations(side engine.Side) []Formation {
	formations := make([]Formation, len(readyMade))
	for i, made := range readyMade {
		formations[i].side = side
		for row, rank := range strings.Fields(made.ranks) {
			for file := range len(rank) {
				formations[i].roles[board.SquareAt(file, (3-row)^(7*int(side)))] = board.RoleOf(rank[file])
			}
		}
	}
	return formations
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
