//go:build lab

package lab

import (
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// asAndroidVariable makes the test program a wrapper that runs its arguments without netlink.
const asAndroidVariable = "ROOKERY_AS_ANDROID"

// execAsAndroid has the kernel refuse netlink sockets, as Android 11 and later do. It returns only if it fails.
func execAsAndroid(args []string) error {
	const load, ifEqual, verdict = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP |
		unix.BPF_JEQ | unix.BPF_K, unix.BPF_RET | unix.BPF_K
	const callNumber, firstArgument = 0, 16
	filter := []unix.SockFilter{
		{Code: load, K: callNumber},
		{Code: ifEqual, K: unix.SYS_SOCKET, Jf: 3},
		{Code: load, K: firstArgument},
		{Code: ifEqual, K: unix.AF_NETLINK, Jf: 1},
		{Code: verdict, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)},
		{Code: verdict, K: unix.SECCOMP_RET_ALLOW},
	}
	runtime.LockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP,
		unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	if _, err := net.Interfaces(); !errors.Is(err, unix.EACCES) {
		return fmt.Errorf("interfaces can still be listed: %w", err)
	}
	return syscall.Exec(args[0], args, os.Environ())
}

func (h host) cliAsAndroid(args ...string) *process {
	h.Helper()
	self, err := os.Executable()
	check(h, err)
	return h.start([]string{asAndroidVariable + "=1"}, self,
		append(append([]string{built("rookery-cli")}, args...), "--json")...)
}

func foolsMate(white, black *process) {
	white.Helper()
	white.typeLines("f3 g4")
	black.typeLines("e5 Qh4")
	white.await(`"reason":"checkmate"},"standing":"proved"`)
	black.await(`"reason":"checkmate"},"standing":"proved"`)
}

func TestAPhoneThatCannotListItsInterfacesInvitesAtAUsableAddress(t *testing.T) {
	a, b := newLAN(t)
	// Nothing is discovered, so the invite is all that the guest has.
	white := a.cliAsAndroid("host", "standard", "--color", "white", "--network", "manual")
	invite := white.field("invite", "invite")
	if want := fmt.Sprintf("/ip4/192.168.50.%d/", 1+a.number%250); !strings.Contains(white.last("invite"), want) {
		t.Fatalf("%s is not announced", want)
	}
	foolsMate(white, b.cliAsAndroid("join", invite, "--network", "manual"))
}

func TestPhonesThatCannotListTheirInterfacesFindTheLobbyWhenTheWiFiComes(t *testing.T) {
	a, b, s := newHost(t), newHost(t), newSwitch(t)
	white, black := a.cliAsAndroid("host", "standard", "--color", "white", "--name", "Phone"), b.cliAsAndroid("lobby")
	white.await(`"event":"invite"`)
	a.plugInto(s)
	b.plugInto(s)
	black.await("Phone")
	black.kill()
	laptop := newHost(t).plugInto(s).cli("lobby")
	laptop.await("Phone")
	foolsMate(white, b.cliAsAndroid("join"))
}
