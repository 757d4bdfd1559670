// Package servers shows how to make net/http, Gin, Echo and Fiber read and write
// JSON with briskjson. Each framework has a file that serves POST /orders, and
// codec.go gives them the rules of a Codec instead.
package servers

// maxBody is the most that a request may hold. Each server answers a larger one with 413.
const maxBody = 1 << 20

// Order is the body of the requests and of the responses.
type Order struct {
	Item     string `json:"item"`
	Quantity int    `json:"quantity"`
	Accepted bool   `json:"accepted"`
}
