// Package jsonhttp writes JSON responses. It is apart from package json so that only
// its users link net/http. To read a request's body, see [json.Read].
package jsonhttp

import (
	"net/http"
	"strconv"

	"github.com/briskjson/briskjson/json"
)

// Write sends v with the given status, encoded as by [json.Marshal] with any flags added.
// It sets Content-Length, and sets Content-Type to application/json unless the handler
// has chosen one.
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
	enc.SetAppendNewline(false)
	return enc.Encode(v)
}

// response relies on an Encoder writing a value in one call, and only on success.
type response struct {
	w      http.ResponseWriter
	status int
}

func (r response) Write(body []byte) (int, error) {
	header := r.w.Header()
	if header.Get("Content-Type") == "" {
		header.Set("Content-Type", "application/json")
	}
	header.Set("Content-Length", strconv.Itoa(len(body)))
	r.w.WriteHeader(r.status)
	return r.w.Write(body)
}
