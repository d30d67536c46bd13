package library

const SaveAfter, SittingGap = saveAfter, sittingGap

func (l *Library) Replayed() int { return l.index.unsaved }

const IndexMagic = indexMagic
