//go:build tune

package bot

// Recording makes an evaluation list the weights that it uses, for fitting them. That would slow the search by a fifth.
const Recording = true
