package jsonhttp_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"log"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"net/textproto"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/jsonhttp"
)

// An exchange is one request to a server on loopback, which speaks HTTP/1.1 or HTTP/2.
type exchange struct {
	*testing.T
	major int
	value string
}

// eachExchange tries values on both sides of the size up to which net/http works out a length by itself.
func eachExchange(t *testing.T, test func(x exchange)) {
	for _, major := range []int{1, 2} {
		for _, size := range []int{10, 100_000} {
			t.Run(fmt.Sprintf("HTTP%d/%d", major, size), func(t *testing.T) {
				test(exchange{t, major, strings.Repeat("a", size)})
			})
		}
	}
}

func (x exchange) json() string   { return `"` + x.value + `"` }
func (x exchange) length() string { return strconv.Itoa(len(x.json())) }

type reply struct {
	*http.Response
	body  string
	early []http.Header // of informational responses
}

// do fails the test if the handler returns an error or the server logs a complaint.
func (x exchange) do(method string, handler func(w http.ResponseWriter) error) (got reply) {
	x.Helper()
	var complaints bytes.Buffer
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if err := handler(w); err != nil {
			x.Errorf("Write: %v", err)
		}
	}))
	server.Config.ErrorLog = log.New(&complaints, "", 0)
	server.Config.Protocols = new(http.Protocols)
	server.Config.Protocols.SetHTTP1(x.major == 1)
	server.Config.Protocols.SetUnencryptedHTTP2(x.major == 2)
	server.Start()
	transport := &http.Transport{Protocols: server.Config.Protocols, DisableCompression: true}
	defer func() {
		transport.CloseIdleConnections()
		server.Close()
		if complaints.Len() > 0 {
			x.Errorf("the server logged: %s", &complaints)
		}
	}()

	trace := &httptrace.ClientTrace{Got1xxResponse: func(_ int, header textproto.MIMEHeader) error {
		got.early = append(got.early, http.Header(header).Clone())
		return nil
	}}
	request, err := http.NewRequestWithContext(httptrace.WithClientTrace(x.Context(), trace), method, server.URL, nil)
	if err != nil {
		x.Fatal(err)
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		x.Fatal(err)
	}
	body, err := io.ReadAll(response.Body)
	if err != nil || response.ProtoMajor != x.major {
		x.Fatalf("reading the body over %s: %v", response.Proto, err)
	}
	got.Response, got.body = response, string(body)
	return got
}

// send answers a GET with the value, after adding preset to the header.
func (x exchange) send(status int, preset http.Header) reply {
	x.Helper()
	return x.do(http.MethodGet, func(w http.ResponseWriter) error {
		maps.Copy(w.Header(), preset)
		return jsonhttp.Write(w, status, x.value)
	})
}

func (x exchange) wantHeader(header http.Header, name string, want ...string) {
	x.Helper()
	if !slices.Equal(header[name], want) {
		x.Errorf("%s = %q, want %q", name, header[name], want)
	}
}

func (x exchange) wantReply(got reply, status int, body string) {
	x.Helper()
	if got.StatusCode != status || got.body != body {
		x.Errorf("got status %d and %d bytes, want %d and %d", got.StatusCode, len(got.body), status, len(body))
	}
}

func TestLengthReplacesAStaleOne(t *testing.T) {
	eachExchange(t, func(x exchange) {
		for _, stale := range []http.Header{nil, {"Content-Length": {"3"}}, {"Content-Length": {"999999", "3"}}} {
			got := x.send(http.StatusCreated, stale)
			x.wantReply(got, http.StatusCreated, x.json())
			x.wantHeader(got.Header, "Content-Length", x.length())
			x.wantHeader(got.Header, "Content-Type", "application/json")
		}
	})
}

func TestHeadHasTheHeadersOfGet(t *testing.T) {
	eachExchange(t, func(x exchange) {
		got := x.do(http.MethodHead, func(w http.ResponseWriter) error {
			w.Header().Set("Content-Length", "3")
			err := jsonhttp.Write(w, http.StatusOK, x.value)
			if x.major == 2 && len(x.value) > 4096 {
				// A write that overflows net/http's buffer ends the stream, which may fail that very write.
				return nil
			}
			return err
		})
		x.wantReply(got, http.StatusOK, "")
		x.wantHeader(got.Header, "Content-Length", x.length())
		x.wantHeader(got.Header, "Content-Type", "application/json")
	})
}

type compressing struct {
	http.ResponseWriter
	zip *gzip.Writer
}

func (c compressing) Write(b []byte) (int, error) { return c.zip.Write(b) }

func TestBehindACompressor(t *testing.T) {
	eachExchange(t, func(x exchange) {
		for _, stale := range []http.Header{nil, {"Content-Length": {"3"}}} {
			got := x.do(http.MethodGet, func(w http.ResponseWriter) error {
				maps.Copy(w.Header(), stale)
				w.Header().Set("Content-Encoding", "gzip")
				zip := gzip.NewWriter(w)
				if err := jsonhttp.Write(compressing{w, zip}, http.StatusOK, x.value); err != nil {
					return err
				}
				return zip.Close()
			})
			unzip, err := gzip.NewReader(strings.NewReader(got.body))
			if err != nil {
				x.Fatal(err)
			}
			text, err := io.ReadAll(unzip)
			if err != nil || string(text) != x.json() {
				x.Errorf("unpacked %d bytes, want %s: %v", len(text), x.length(), err)
			}
			x.wantHeader(got.Header, "Content-Type", "application/json")
		}
	})
}

func TestTrailersArrive(t *testing.T) {
	const prefixed = http.TrailerPrefix + "X-Sum"
	for name, c := range map[string]struct {
		before http.Header
		key    string
	}{
		"declared":              {http.Header{"Trailer": {"X-Sum"}}, "X-Sum"},
		"declared stale length": {http.Header{"Trailer": {"X-Sum"}, "Content-Length": {"3"}}, "X-Sum"},
		"prefixed":              {http.Header{prefixed: {"0"}}, prefixed},
		"prefixed no value":     {http.Header{prefixed: nil}, prefixed},
		"late and chunked":      {http.Header{"Transfer-Encoding": {"chunked"}}, prefixed},
		"late and no length":    {http.Header{"Content-Length": nil}, prefixed},
	} {
		t.Run(name, func(t *testing.T) {
			eachExchange(t, func(x exchange) {
				got := x.do(http.MethodGet, func(w http.ResponseWriter) error {
					maps.Copy(w.Header(), c.before)
					defer w.Header().Set(c.key, "1")
					return jsonhttp.Write(w, http.StatusOK, x.value)
				})
				x.wantReply(got, http.StatusOK, x.json())
				x.wantHeader(got.Trailer, "X-Sum", "1")
			})
		})
	}
}

func TestTransferEncodingIsKept(t *testing.T) {
	eachExchange(t, func(x exchange) {
		for coding, want := range map[string][]string{"chunked": {"chunked"}, "identity": nil} {
			preset := http.Header{"Transfer-Encoding": {coding}, "Content-Length": {"3"}}
			got := x.send(http.StatusOK, preset)
			x.wantReply(got, http.StatusOK, x.json())
			// HTTP/2 has no transfer codings.
			if x.major == 1 && (got.ContentLength != -1 || !slices.Equal(got.TransferEncoding, want)) {
				x.Errorf("%s: got length %d and codings %q", coding, got.ContentLength, got.TransferEncoding)
			}
		}
	})
}

func TestNilSuppressesAHeader(t *testing.T) {
	eachExchange(t, func(x exchange) {
		for _, name := range []string{"Content-Type", "Content-Length"} {
			got := x.send(http.StatusOK, http.Header{name: nil})
			x.wantReply(got, http.StatusOK, x.json())
			x.wantHeader(got.Header, name)
		}
	})
}

func TestStatusesWithoutABody(t *testing.T) {
	chosen := http.Header{
		"Content-Type": {"text/json"}, "Content-Length": {"3"}, "Content-Encoding": {"gzip"}, "Etag": {`"1"`},
	}
	eachExchange(t, func(x exchange) {
		for _, c := range []struct {
			status       int
			preset, want http.Header
		}{
			{http.StatusNoContent, nil, nil},
			{http.StatusNotModified, nil, nil},
			{http.StatusNoContent, chosen, http.Header{
				"Content-Type": {"text/json"}, "Content-Encoding": {"gzip"}, "Etag": {`"1"`},
			}},
			{http.StatusNotModified, chosen, http.Header{"Etag": {`"1"`}}},
		} {
			got := x.send(c.status, c.preset)
			x.wantReply(got, c.status, "")
			for name := range chosen {
				x.wantHeader(got.Header, name, c.want[name]...)
			}
		}
	})
}

// Unlike a 204, a 205 is framed as other responses are, so a length that stayed would leave the client waiting.
func TestResetContentIsEmpty(t *testing.T) {
	eachExchange(t, func(x exchange) {
		for _, preset := range []http.Header{nil, {"Content-Length": {"3"}}} {
			got := x.send(http.StatusResetContent, preset)
			x.wantReply(got, http.StatusResetContent, "")
			x.wantHeader(got.Header, "Content-Type")
			if length := got.Header.Get("Content-Length"); length != "" && length != "0" {
				x.Errorf("got Content-Length %s", length)
			}
		}
	})
}

func TestInformationalLeavesTheResponseOpen(t *testing.T) {
	eachExchange(t, func(x exchange) {
		got := x.do(http.MethodGet, func(w http.ResponseWriter) error {
			w.Header().Set("Link", "</a.css>")
			if err := jsonhttp.Write(w, http.StatusEarlyHints, "ignored"); err != nil {
				return err
			}
			return jsonhttp.Write(w, http.StatusCreated, x.value)
		})
		x.wantReply(got, http.StatusCreated, x.json())
		if len(got.early) != 1 {
			x.Fatalf("got %d informational responses, want 1", len(got.early))
		}
		x.wantHeader(got.early[0], "Link", "</a.css>")
		x.wantHeader(got.early[0], "Content-Type")
		x.wantHeader(got.early[0], "Content-Length")
	})
}

func TestValueIsIgnoredWithoutABody(t *testing.T) {
	for _, status := range []int{http.StatusSwitchingProtocols, http.StatusNoContent, http.StatusResetContent, http.StatusNotModified} {
		w := httptest.NewRecorder()
		err := jsonhttp.Write(w, status, math.NaN())
		if err != nil || w.Code != status || w.Body.Len() > 0 || len(w.Header()) > 0 {
			t.Errorf("%d: got status %d, %q and %v, %v", status, w.Code, w.Body, w.Header(), err)
		}
	}
}
