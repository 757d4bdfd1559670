// Package jsonhttp writes JSON responses. It is separate from package json so that only
// its users link net/http. To read a request's body, see [json.Read].
package jsonhttp

import (
	"net/http"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/json"
)

// Write sends v with the given status, encoded as by [json.Marshal] with any flags added.
// It sets Content-Type to application/json unless the handler has chosen one.
//
// It replaces any Content-Length with the length of the JSON, or removes it if the header
// has a Content-Encoding, a Transfer-Encoding or trailers. As in net/http, a Content-Type
// or Content-Length whose value is nil is not sent. In answer to HEAD, net/http sends
// the same headers and drops the body; on HTTP/2 it may report a large one as a failed
// write, and Write returns that error although the response is complete.
//
// Announce trailers before the call, with a Trailer header or a key that begins with
// [http.TrailerPrefix]; their values may follow it. HTTP/1.1 cannot add a trailer to
// a response that has a length.
//
// For a status that has no body (1xx, 204, 205 and 304), Write ignores v, adds no header and
// returns nil. A 204 or 205 loses the handler's Content-Length, and a 304 its Content-Type and
// Content-Encoding too. After a 1xx other than 101, the final response is still to be sent.
//
// If v cannot be encoded, Write returns the error and leaves w untouched, so that the
// handler can still send another response.
func Write(w http.ResponseWriter, status int, v any, flags ...json.AppendFlags) error {
	all := json.EscapeHTML | json.SortMapKeys
	for _, flag := range flags {
		all |= flag
	}
	enc := json.NewEncoder(response{w, status})
	enc.SetFlags(all)
	return send(w, status, v, enc)
}

// WriteWith is like [Write], but uses the rules and the flags of a Codec. To read a request's body, see [codec.Codec.Read].
func WriteWith(w http.ResponseWriter, status int, v any, c *codec.Codec) error {
	return send(w, status, v, c.NewEncoder(response{w, status}))
}

func send(w http.ResponseWriter, status int, v any, enc *json.Encoder) error {
	if !allowsBody(status) {
		dropBodyHeaders(w.Header(), status)
		w.WriteHeader(status)
		return nil
	}
	enc.SetAppendNewline(false)
	return enc.Encode(v)
}

// response sends the header together with the body, once the length is known. It relies on an
// Encoder writing a value in one call, and only if encoding has succeeded.
type response struct {
	w      http.ResponseWriter
	status int
}

func (r response) Write(body []byte) (int, error) {
	setBodyHeaders(r.w.Header(), len(body))
	r.w.WriteHeader(r.status)
	return r.w.Write(body)
}
