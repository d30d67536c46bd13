package settings

import (
	"rookery/ui/internal/friends"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// friendActions offer to add a player as a friend, or to rename or remove one.
func (s Muting) friendActions(player person.Known) []notice.Action {
	settings := s.Home.Settings.Get()
	name := func() { s.askName(settings.Called(player)) }
	if !person.Listed(settings.Friends, player.Key) {
		return []notice.Action{notice.Plain(words.Say("Add friend"), name).OnlyIf(!settings.Blocks(player.Key))}
	}
	return []notice.Action{
		notice.Plain(words.Say("Rename"), name),
		notice.Plain(words.Say("Remove friend"), func() { s.store(func() error { return friends.Remove(s.Home, player) }) }),
	}
}

func (s Muting) askName(player person.Known) {
	input := look.NewInput(words.Say("Your friend's name"))
	input.Text = player.Name
	save := func(name string) {
		s.store(func() error {
			_, err := friends.Add(s.Home, player, name)
			return err
		})
	}
	box := s.Dialogs.Ask(words.Say("What do you call this friend?"),
		look.Column(look.Gap, input, look.Small(words.Say("Only you see this name. A friend sees when you are online."))),
		notice.Plain(words.Say("Cancel"), func() {}), notice.Primary(words.Say("Save"), func() { save(input.Text) }))
	input.OnSubmitted = func(name string) {
		box.Hide()
		save(name)
	}
}

func (s Muting) store(change func() error) {
	s.Dialogs.Thread.InOrder(func() func() {
		err := change()
		return func() {
			s.Report(err)
			s.Changed()
		}
	})
}
