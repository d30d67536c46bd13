package reach

import (
	"cmp"
	"fmt"

	"github.com/libp2p/go-libp2p/core/host"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/engine/message"
	"rookery/p2p/internal/address"
)

// Ports are the ports on which a host listens.
type Ports struct {
	QUIC uint16 `json:"quic"`
	TCP  uint16 `json:"tcp"`
}

func portsOf(h host.Host) (ports Ports) {
	for _, addr := range h.Network().ListenAddresses() {
		for _, part := range addr {
			if port := ports.field(part.Code()); port != nil {
				*port = uint16(part.RawValue()[0])<<8 | uint16(part.RawValue()[1])
			}
		}
	}
	return ports
}

func (p *Ports) field(protocolCode int) *uint16 {
	return map[int]*uint16{ma.P_UDP: &p.QUIC, ma.P_TCP: &p.TCP}[protocolCode]
}

// fill puts the ports where an address has port 0.
func (p Ports) fill(addr ma.Multiaddr) (filled ma.Multiaddr) {
	for _, part := range addr {
		if port := p.field(part.Code()); port != nil && part.Value() == "0" {
			part = ma.StringCast(fmt.Sprintf("/%s/%d", part.Protocol().Name, *port))[0]
		}
		filled = append(filled, part)
	}
	return filled
}

// AnyPort leaves an address's port open.
func AnyPort(addr ma.Multiaddr) (open ma.Multiaddr) {
	for _, part := range addr {
		if new(Ports).field(part.Code()) != nil {
			part = ma.StringCast("/" + part.Protocol().Name + "/0")[0]
		}
		open = append(open, part)
	}
	return open
}

func listen(h host.Host, texts []string, ports Ports) error {
	told := len(texts) > 0
	if !told {
		texts = []string{"/ip4/0.0.0.0/udp/0/quic-v1", "/ip4/0.0.0.0/tcp/0", "/ip6/::/udp/0/quic-v1", "/ip6/::/tcp/0"}
	}
	addrs, failure := address.Parse(texts)
	if failure != nil {
		return failure
	}
	for _, addr := range addrs {
		err := h.Network().Listen(ports.fill(addr))
		if err != nil {
			err = h.Network().Listen(addr)
		}
		if err != nil {
			// Of the default addresses one is enough: many machines lack IPv6.
			failure = message.Errorf("cannot listen on %v: %w", addr, err)
			if told {
				return failure
			}
		}
		bound := portsOf(h)
		ports = Ports{cmp.Or(bound.QUIC, ports.QUIC), cmp.Or(bound.TCP, ports.TCP)}
	}
	if portsOf(h) == (Ports{}) {
		return failure
	}
	return nil
}
