package term

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/person"
)

type identityCommand struct {
	Show    identityShow    `cmd:"" default:"1" help:"Show the name and key."`
	Backup  identityBackup  `cmd:"" help:"Write the identity to a file, to keep it or to move it to another device."`
	Restore identityRestore `cmd:"" help:"Take the identity in a backup."`
	New     identityNew     `cmd:"" help:"Start anew with a fresh identity. The present one is kept in a file."`
}

type identityShow struct{}

func (identityShow) Run(c *console) error {
	home, err := c.openHome()
	if err != nil {
		return err
	}
	defer home.Close()
	own := person.Known{Key: home.Key(), Name: home.Settings.Get().PlayerName()}
	c.sayf("%s\n%v", own.Label(), own.Key)
	emit(c, own)
	return nil
}

type identityBackup struct {
	File string `arg:"" help:"A new file; - is standard output."`
}

func (b identityBackup) Run(c *console) error {
	h, err := c.openHome()
	if err != nil {
		return err
	}
	defer h.Close()
	data, err := h.Backup()
	if b.File == "-" && err == nil {
		c.sayf("%s", data[:len(data)-1])
		emit(c, json.RawMessage(data))
		return nil
	}
	file, openErr := os.OpenFile(b.File, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err := cmp.Or(err, openErr); err != nil {
		return fmt.Errorf("the backup was not written: %w", err)
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(fmt.Errorf("the backup was not written: %w", err), os.Remove(b.File))
	}
	c.sayf("Saved. %s", home.BackupWarning())
	emit(c, person.Known{Key: h.Key(), Name: h.Settings.Get().PlayerName()})
	return nil
}

type identityRestore struct {
	File    string `arg:"" help:"A backup, or another home's identity.json; - is standard input."`
	Replace bool   `help:"Go on even if this home has played under another identity, which is then kept in a file."`
}

func (r identityRestore) Run(c *console) error {
	name, in := "standard input", c.in
	if r.File != "-" {
		file, err := os.Open(r.File)
		if err != nil {
			return err
		}
		defer file.Close()
		name, in = r.File, file
	}
	backup, err := home.ReadBackup(name, in)
	if err != nil {
		return err
	}
	dir, err := home.Locate(c.home)
	if err != nil {
		return err
	}
	keptIn, err := home.RestoreIn(dir, backup, r.Replace)
	return c.reportIdentityChange(backup.Known, keptIn, err)
}

type identityNew struct {
	Replace bool `help:"Go on even if this home has played under its present identity."`
}

func (n identityNew) Run(c *console) error {
	dir, err := home.Locate(c.home)
	if err != nil {
		return err
	}
	return c.reportIdentityChange(home.NewIdentityIn(dir, n.Replace))
}

func (c *console) reportIdentityChange(now person.Known, keptIn string, err error) error {
	if errors.Is(err, home.ErrHasPlayed) {
		return fmt.Errorf("%w: add --replace, or choose another home with --home DIR", err)
	} else if err != nil {
		return err
	}
	c.sayf("This home now plays as %s.", now.Label())
	if keptIn != "" {
		c.sayf("Its earlier identity is kept in %s.", lockstep.PlainText(keptIn, lockstep.MaxChat))
	}
	emit(c, now)
	return nil
}
