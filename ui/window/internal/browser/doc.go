// Package browser is the window's end of the scripts in ui/internal/serving/page. It is empty in other builds, and
// knows no widget.
package browser
