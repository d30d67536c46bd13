package postman

import "rookery/p2p"

const Service = service

func (p *Postman) Serve(c *p2p.Call) { p.serve(c) }
