package work

import (
	"bytes"
	"io"
	"net/http"
)

// Canned is a transport that answers every request with Body, in process, and keeps what was sent.
type Canned struct {
	ContentType string
	Body, Sent  []byte
}

// RoundTrip implements http.RoundTripper.
func (c *Canned) RoundTrip(r *http.Request) (*http.Response, error) {
	c.Sent = nil
	if r.Body != nil {
		c.Sent = Must(io.ReadAll(r.Body))
		Check(r.Body.Close())
	}
	return &http.Response{
		StatusCode: http.StatusOK, Status: "200 OK", Request: r, ContentLength: int64(len(c.Body)),
		Header: http.Header{"Content-Type": {c.ContentType}},
		Body:   io.NopCloser(bytes.NewReader(c.Body)),
	}, nil
}
