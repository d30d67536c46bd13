//go:build lab

package lab

import (
	"encoding/xml"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"strings"
)

const (
	upnpDevice  = "urn:schemas-upnp-org:device:WANConnectionDevice:1"
	upnpService = "urn:schemas-upnp-org:service:WANIPConnection:1"
)

// offerMappings makes the router speak as much UPnP as forwarding a port takes.
func (h *household) offerMappings() {
	var searches *net.UDPConn
	var web net.Listener
	h.router.inside(func() error {
		lan, err := net.InterfaceByName("lan")
		if err != nil {
			return err
		}
		if searches, err = net.ListenMulticastUDP("udp4", lan,
			&net.UDPAddr{IP: net.IPv4(239, 255, 255, 250), Port: 1900}); err != nil {
			return err
		}
		web, err = net.Listen("tcp4", h.gateway+":0")
		return err
	})
	server := &http.Server{Handler: http.HandlerFunc(h.serveUPnP)}
	h.Cleanup(func() { _, _ = searches.Close(), server.Close() })
	go func() { _ = server.Serve(web) }()
	go func() {
		for search := make([]byte, 2048); ; {
			n, from, err := searches.ReadFromUDP(search)
			if err != nil {
				return
			}
			if strings.Contains(string(search[:n]), upnpDevice) {
				_, _ = searches.WriteToUDP(fmt.Appendf(nil,
					"HTTP/1.1 200 OK\r\nST: %s\r\nUSN: uuid:lab\r\nLOCATION: http://%v/\r\n\r\n",
					upnpDevice, web.Addr()), from)
			}
		}
	}()
}

func (h *household) serveUPnP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodGet {
		_, _ = fmt.Fprintf(w,
			`<root xmlns="urn:schemas-upnp-org:device-1-0"><device><deviceType>%s</deviceType><serviceList><service>
			<serviceType>%s</serviceType><controlURL>/control</controlURL></service></serviceList></device></root>`,
			upnpDevice, upnpService)
		return
	}
	var call struct {
		Add struct{ NewProtocol, NewExternalPort, NewInternalClient, NewInternalPort string } `xml:"Body>AddPortMapping"`
	}
	if add := &call.Add; xml.NewDecoder(r.Body).Decode(&call) == nil && add.NewProtocol != "" {
		rule := fmt.Sprintf("add rule ip home mappings iifname wan %s dport %s dnat to %s:%s",
			strings.ToLower(add.NewProtocol), add.NewExternalPort, add.NewInternalClient, add.NewInternalPort)
		_ = exec.Command("ip", "netns", "exec", h.router.namespace, "nft", rule).Run() // the test then finds the port closed
	}
	_, _ = fmt.Fprintf(w, `<Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/"><Body><Response>
		<NewNATEnabled>1</NewNATEnabled><NewRSIPAvailable>0</NewRSIPAvailable>
		<NewExternalIPAddress>%s</NewExternalIPAddress></Response></Body></Envelope>`, h.wan)
}
