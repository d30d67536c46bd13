package learn

import (
	"strings"
)

// Lessons lists a game's lessons, in the order in which to take them.
func Lessons(game string) []Lesson {
	for _, course := range []func(string) []Lesson{chessLessons, variantLessons, towerLessons, flickLessons, ladderLessons} {
		if lessons := course(game); lessons != nil {
			return lessons
		}
	}
	return nil
}

// Diagrams lists those of a game that are not lessons.
func Diagrams(game string) []Diagram {
	if game == "standard" {
		return pieceDiagrams
	}
	return nil
}

// ask is a task with its answers between spaces.
func ask(words, answers string) task { return task{words: words, answers: strings.Fields(answers)} }

func (t task) then(reply string) task {
	t.reply = reply
	return t
}

func (t task) by(hand, keys string) task {
	t.byHand, t.byKeys = hand, keys
	return t
}

func lesson(title, section, position, point string, tasks ...task) Lesson {
	return Lesson{Title: title, Diagram: Diagram{Section: section, Point: point, Position: position}, tasks: tasks}
}

func (l Lesson) after(opening string) Lesson {
	l.opening = opening
	return l
}

func (l Lesson) picturedAfter(tasks int) Lesson {
	l.skipped = tasks
	return l
}

// Texts lists all that the window can show of a game's lessons and diagrams, for the catalogue.
func Texts(game string) (texts []string) {
	for _, d := range Diagrams(game) {
		texts = append(texts, d.Point)
	}
	for _, l := range Lessons(game) {
		texts = append(texts, l.Title, l.Point)
		for _, t := range l.tasks {
			texts = append(texts, t.words, t.byHand)
		}
	}
	return texts
}
