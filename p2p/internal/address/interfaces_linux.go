package address

import (
	"net"
	"net/netip"

	"golang.org/x/sys/unix"
)

// probeInterfaces asks after each interface by its number, which needs no netlink socket. It finds one IPv4 address of each.
func probeInterfaces() (list []Interface) {
	// Numbers are not reused, so a phone that has been up for long has gaps.
	const longestGap = 512
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = unix.Close(socket) }() // nothing was written
	for index, last := 1, 0; index <= last+longestGap; index++ {
		request, _ := unix.NewIfreq("") // only a long name fails
		request.SetUint32(uint32(index))
		if unix.IoctlIfreq(socket, unix.SIOCGIFNAME, request) != nil {
			continue
		}
		last, list = index, append(list, describeInterface(socket, index, request))
	}
	return list
}

func describeInterface(socket, index int, named *unix.Ifreq) Interface {
	a := Interface{Interface: net.Interface{Index: index, Name: named.Name()}}
	if unix.IoctlIfreq(socket, unix.SIOCGIFFLAGS, named) == nil {
		for theirs, ours := range map[uint16]net.Flags{
			unix.IFF_UP: net.FlagUp, unix.IFF_RUNNING: net.FlagRunning, unix.IFF_MULTICAST: net.FlagMulticast,
		} {
			if named.Uint16()&theirs != 0 {
				a.Flags |= ours
			}
		}
	}
	ask := func(what uint) []byte {
		request, _ := unix.NewIfreq(a.Name)
		if unix.IoctlIfreq(socket, what, request) != nil {
			return nil
		}
		answer, _ := request.Inet4Addr()
		return answer
	}
	if ip, ok := netip.AddrFromSlice(ask(unix.SIOCGIFADDR)); ok {
		if bits, _ := net.IPMask(ask(unix.SIOCGIFNETMASK)).Size(); bits > 0 {
			a.prefixes = append(a.prefixes, netip.PrefixFrom(ip, bits))
		}
	}
	return a
}
