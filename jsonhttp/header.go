package jsonhttp

import (
	"net/http"
	"strconv"
	"strings"
)

// setBodyHeaders describes a JSON body of the given length.
func setBodyHeaders(header http.Header, length int) {
	if _, chosen := header["Content-Type"]; !chosen {
		header.Set("Content-Type", "application/json")
	}
	stale, present := header["Content-Length"]
	switch {
	case present && len(stale) == 0:
		// This is how a handler asks net/http for no length, so the key has to stay.
	case allowsLength(header):
		header.Set("Content-Length", strconv.Itoa(length))
	default:
		header.Del("Content-Length")
	}
}

// allowsLength reports whether the length of the JSON can serve as Content-Length.
func allowsLength(header http.Header) bool {
	// A content coding may be applied by a wrapper, which changes the length; http.ServeContent
	// assumes the same. A transfer coding excludes a length, and HTTP/1.1 trailers need chunks.
	if header.Get("Content-Encoding") != "" || header.Get("Transfer-Encoding") != "" || len(header["Trailer"]) > 0 {
		return false
	}
	for name := range header {
		if strings.HasPrefix(name, http.TrailerPrefix) {
			return false
		}
	}
	return true
}

// allowsBody reports whether RFC 9110 lets a response with the status have content.
func allowsBody(status int) bool {
	return status >= http.StatusOK &&
		status != http.StatusNoContent && status != http.StatusResetContent && status != http.StatusNotModified
}

// dropBodyHeaders removes what a status without a body must not carry, which net/http
// does by itself on HTTP/1 only. The header of a 1xx is left whole for the final response.
func dropBodyHeaders(header http.Header, status int) {
	if status >= http.StatusOK {
		header.Del("Content-Length")
	}
	if status == http.StatusNotModified {
		// A cache would copy these over the ones that it has stored.
		header.Del("Content-Type")
		header.Del("Content-Encoding")
	}
}
