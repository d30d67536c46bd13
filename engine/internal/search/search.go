package search

import (
	"math/bits"
	"slices"

	"rookery/engine"
)

// A frame is the search's own part of one ply.
type frame[Move comparable] struct {
	Node
	static        Score // the evaluation, or -infinite under a threat
	afterNullMove bool  // it was reached without a move
	killers       [2]Move
	continuations [2]uint32
	options       []Option[Move]
}

type searcher[Move comparable] struct {
	Root[Move]
	brief   engine.Brief
	level   level
	table   table[Move]
	history history
	line    [MaxPly + 2]frame[Move]
	keys    []Key // of the past, and then of the line
	nodes   int64
	stopped bool
}

func newSearcher[Move comparable](root Root[Move], brief engine.Brief) *searcher[Move] {
	l := levelFor(brief, root.Style)
	s := &searcher[Move]{Root: root, brief: brief, level: l, table: newTable[Move](l.nodes), history: newHistory(l.nodes)}
	s.keys = slices.Concat(root.Past, make([]Key, MaxPly+1))
	s.line[0].Node, s.line[0].static = root.Inspect(0), root.Evaluate(0)
	s.keys[len(root.Past)] = s.line[0].Key
	return s
}

func (s *searcher[Move]) makeMove(ply int, o Option[Move]) {
	s.Play(ply, o.Move)
	s.setContinuation(ply, o.Slot)
	s.enter(ply+1, false)
}

// enter treats the first repetition as a draw: what is worth repeating once is worth repeating again.
func (s *searcher[Move]) enter(ply int, afterNullMove bool) {
	const pollEvery = 512
	s.nodes++
	if s.nodes >= s.level.nodes || s.nodes%pollEvery == 0 && s.brief.Stop != nil && !s.stopped && s.brief.Stop() {
		s.stopped = true
	}
	f, now := &s.line[ply], len(s.Past)+ply
	f.Node, f.afterNullMove = s.Inspect(ply), afterNullMove
	s.keys[now] = f.Key
	for then := now - 4; then >= max(0, now-f.Reversible) && !f.Over; then -= 2 {
		f.Over = s.keys[then] == f.Key
	}
}

// lateMoveReduction is by how many plies a quiet move is searched less, for coming late in the order.
func lateMoveReduction(depth, tried int) int {
	// The logarithm to base 2, in eighths.
	log := func(n int) int {
		whole := bits.Len(uint(n)) - 1
		return 8*whole + n<<3>>whole&7
	}
	return (log(depth)*log(tried+1) + 200) / 310
}

// searchChild scores the move that has just been played from a ply, by principal variation search: any but the first
// must earn its full depth and window.
func (s *searcher[Move]) searchChild(ply, depth, reduction int, first bool, alpha, beta Score) Score {
	if !first {
		reduction = max(0, min(reduction, depth-2))
		score := -s.search(ply+1, depth-1-reduction, -alpha-1, -alpha)
		if score > alpha && reduction > 0 {
			score = -s.search(ply+1, depth-1, -alpha-1, -alpha)
		}
		if score <= alpha || beta == alpha+1 {
			return score
		}
	}
	return -s.search(ply+1, depth-1, -beta, -alpha)
}

// probe looks a position up, and sets its evaluation.
func (s *searcher[Move]) probe(ply int) entry[Move] {
	f := &s.line[ply]
	known := s.table.find(f.Key, ply)
	switch {
	case f.Threatened:
		f.static = -infinite
	case known.bound != 0:
		f.static = known.static
	default:
		f.static = s.Evaluate(ply)
	}
	return known
}

// estimate is the evaluation, or what an earlier search has shown instead.
func (f *frame[Move]) estimate(known *entry[Move]) Score {
	if known.bound&lowerBound != 0 && known.score > f.static || known.bound&upperBound != 0 && known.score < f.static {
		return known.score
	}
	return f.static
}

func (s *searcher[Move]) search(ply, depth int, alpha, beta Score) Score {
	f := &s.line[ply]
	if depth <= 0 || f.Over || ply >= MaxPly-1 || s.stopped {
		return s.quiesce(ply, 1, alpha, beta)
	}
	pvNode := beta > alpha+1
	if alpha, beta = max(alpha, Score(ply)-engine.Won), min(beta, engine.Won-Score(ply)-1); alpha >= beta {
		return alpha
	}
	known := s.probe(ply)
	if !pvNode && known.cutsOff(depth, alpha, beta) {
		return known.score
	}
	// A sacrifice at the root gets its follow-up, whatever the evaluation says.
	if !pvNode && !f.Threatened && (ply > 1 || depth > 3) {
		if score, enough := s.pruneEarly(ply, depth, f.estimate(&known), beta); enough {
			return score
		}
	}
	var none Move
	if depth >= 4 && known.move == none {
		// A position that has no best move yet is seldom an important one.
		depth--
	}
	score, move := s.searchMoves(ply, depth, s.rankMoves(ply, 0, known.move), pvNode, alpha, beta)
	if !s.stopped {
		s.table.store(f.Key, ply, entry[Move]{
			move: move, score: score, static: f.static, depth: int8(depth), bound: boundOf(score, alpha, beta),
		})
	}
	return score
}

func (s *searcher[Move]) improving(ply int) bool {
	return !s.line[ply].Threatened && (ply < 2 || s.line[ply].static > s.line[ply-2].static)
}

// reverseFutility reports an evaluation so far above beta that the remaining plies will not bring it down.
func (s *searcher[Move]) reverseFutility(ply, depth int, estimate, beta Score) bool {
	margin := s.Futility * Score(depth)
	if s.improving(ply) {
		margin -= s.Futility / 2
	}
	return s.Futility > 0 && depth <= 7 && estimate-margin >= beta
}

// pruneEarly ends a search before any move is tried: by reverse futility pruning, or else by null-move pruning.
func (s *searcher[Move]) pruneEarly(ply, depth int, estimate, beta Score) (_ Score, enough bool) {
	if _, forced := beta.Forced(); forced || estimate < beta {
		return 0, false
	}
	if s.reverseFutility(ply, depth, estimate, beta) {
		return estimate, true
	}
	if depth < 3 || s.line[ply].afterNullMove || !s.NullMove(ply) {
		return 0, false
	}
	s.setContinuation(ply, Slots)
	s.enter(ply+1, true)
	score := -s.search(ply+1, depth-4-depth/4-int(min(2, (estimate-beta)/200)), -beta, 1-beta)
	if _, forced := score.Forced(); forced {
		return beta, score > 0
	}
	return score, score >= beta
}

func (s *searcher[Move]) searchMoves(
	ply, depth int, options []Option[Move], pvNode bool, alpha, beta Score,
) (best Score, bestMove Move) {
	f, improving, skipQuiets, searched := &s.line[ply], s.improving(ply), false, 0
	if f.Threatened && len(options) <= s.Evasions && ply < MaxPly/2 {
		depth++
	}
	best, s.line[ply+1].killers = -infinite, [2]Move{}
	for i := 0; i < len(options) && alpha < beta; i++ {
		o := s.pickNext(ply, options[i:])
		// Nothing is skipped until a move has been found that does not lose.
		if best > -engine.Won/2 && !f.Threatened {
			if !skipQuiets && s.quietsAreFutile(ply, depth, searched, improving, alpha) {
				options, skipQuiets = options[:i+len(slices.DeleteFunc(options[i:], Option[Move].isQuiet))], true
				i--
				continue
			}
			if s.isPrunable(ply, depth, o) {
				continue
			}
		}
		s.makeMove(ply, o)
		if s.overlooked(ply, o.Slot) {
			continue
		}
		score := s.searchChild(ply, depth, s.reduction(ply, depth, searched, o, pvNode, improving),
			searched == 0, alpha, beta)
		searched++
		if s.stopped {
			break
		}
		best = max(best, score)
		if score > alpha {
			alpha, bestMove = score, o.Move
			if score >= beta {
				s.recordCutoff(ply, depth, options[:i+1])
			}
		}
	}
	if searched == 0 {
		return s.Evaluate(ply), bestMove
	}
	return best, bestMove
}

// isPrunable picks out, near the horizon, a move that has often failed or that gives something away.
func (s *searcher[Move]) isPrunable(ply, depth int, o Option[Move]) bool {
	if depth > 6 || o.rank >= killer || s.Futility == 0 {
		return false
	}
	return o.isQuiet() && o.rank < -rank(depth)*maxHistory/4 || s.Exchange(ply, o.Move) < -s.Futility*Score(depth)
}

func (o Option[Move]) isQuiet() bool { return o.Gain == 0 && !o.Tactical }

func (s *searcher[Move]) quietsAreFutile(ply, depth, searched int, improving bool, alpha Score) bool {
	enough := 3 + depth*depth
	if !improving {
		enough = (enough + 1) / 2
	}
	return s.Futility > 0 && (searched > enough || depth <= 6 && s.line[ply].static+s.Futility*Score(depth+1) <= alpha)
}

func (s *searcher[Move]) reduction(ply, depth, searched int, o Option[Move], pvNode, improving bool) int {
	if depth < 3 || searched < 2 || o.rank >= goodCapture {
		return 0
	}
	plies := lateMoveReduction(depth, searched)
	if o.rank < killer && o.Gain == 0 {
		plies -= int(o.rank / (maxHistory * 2 / 3))
	} else {
		plies--
	}
	if pvNode {
		plies--
	}
	if o.Tactical || s.line[ply+1].Threatened {
		plies--
	}
	if !improving {
		plies++
	}
	return plies
}

// quiesce is the quiescence search. It follows only forcing moves past the horizon, so that no exchange is judged halfway.
func (s *searcher[Move]) quiesce(ply, qdepth int, alpha, beta Score) Score {
	f := &s.line[ply]
	switch {
	case f.Over:
		return adjustMate(f.Ending, ply)
	case s.stopped:
		return 0
	case ply >= MaxPly-1:
		return s.Evaluate(ply)
	}
	known := s.probe(ply)
	if known.cutsOff(0, alpha, beta) {
		return known.score
	}
	result, scope := entry[Move]{score: -infinite, static: f.static}, 0
	if !f.Threatened {
		result.score, scope = f.estimate(&known), qdepth
	}
	var options []Option[Move]
	if result.score < beta {
		options = s.rankMoves(ply, scope, known.move)
	}
	for i := 0; i < len(options) && result.score < beta && !s.stopped; i++ {
		o := s.pickNext(ply, options[i:])
		if safe := result.score > -engine.Won/2; safe && (o.rank < badCapture/2 || f.Threatened && o.isQuiet()) {
			break
		}
		s.makeMove(ply, o)
		if s.overlooked(ply, o.Slot) {
			continue
		}
		if score := -s.quiesce(ply+1, qdepth+1, -beta, -max(alpha, result.score)); score > result.score {
			result.score, result.move = score, o.Move
		}
	}
	result.bound = boundOf(result.score, alpha, beta)
	if !s.stopped {
		s.table.store(f.Key, ply, result)
	}
	return result.score
}
