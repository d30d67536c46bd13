package tunnel

import (
	"bytes"
	"net/netip"
	"testing"

	"rookery/lockstep"
)

func FuzzDatagram(f *testing.F) {
	f.Add(PackDatagram(netip.MustParseAddrPort("192.168.1.2:4001"), []byte("x")))
	f.Add(PackDatagram(netip.MustParseAddrPort("10.0.0.1:1"), make([]byte, MaxDatagram+1)))
	f.Add(Datagram.With([]byte{1, 2, 3, 4, 5, 6}))
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, message []byte) {
		other, datagram, err := UnpackDatagram(message)
		if err == nil && (len(datagram) == 0 || len(datagram) > MaxDatagram ||
			!bytes.Equal(PackDatagram(other, datagram), message)) {
			t.Errorf("%v, %x", other, datagram)
		}
	})
}

func TestAGuestsPortsDependOnBothKeys(t *testing.T) {
	a, b, c := lockstep.Key{1}, lockstep.Key{2}, lockstep.Key{3}
	if ports := PortsOf(a, b); ports == PortsOf(a, c) || ports == PortsOf(c, b) {
		t.Errorf("%v is not only theirs", ports)
	}
	for _, port := range PortsOf(a, b) {
		if !MayBeLent(port) {
			t.Errorf("%d is out of the range", port)
		}
	}
}
