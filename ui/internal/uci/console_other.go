//go:build !windows

package uci

import "os/exec"

func hideConsole(*exec.Cmd) {}
