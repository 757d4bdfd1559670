package servers

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/gofiber/fiber/v3"
)

// The results are those of encoding/json, so only the stack shows which library ran.
// These methods exist in tests alone, and count the calls that come from briskjson.
var briskCalls atomic.Int32

func noteCaller(engine string) {
	if strings.Contains(string(debug.Stack()), "briskjson/internal/"+engine) {
		briskCalls.Add(1)
	}
}

type plainOrder Order

func (o Order) MarshalJSON() ([]byte, error) {
	noteCaller("encode")
	return ginCodec{}.Marshal(plainOrder(o))
}

func (o *Order) UnmarshalJSON(data []byte) error {
	noteCaller("decode")
	return ginCodec{}.Unmarshal(data, (*plainOrder)(o))
}

func serve(t *testing.T, h http.Handler) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func serveFiber(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	app, done := NewFiber(), make(chan error, 1)
	go func() { done <- app.Listener(listener, fiber.ListenConfig{DisableStartupMessage: true}) }()
	t.Cleanup(func() {
		if err := app.Shutdown(); err != nil {
			t.Error(err)
		}
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String()
}

func post(t *testing.T, url, body string) (status int, reply string) {
	t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Post(url+"/orders", "application/json", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, strings.TrimSpace(string(data))
}

func TestServers(t *testing.T) {
	gin.SetMode(gin.TestMode)
	for name, start := range map[string]func(*testing.T) string{
		"nethttp": func(t *testing.T) string { return serve(t, NewMux()) },
		"gin":     func(t *testing.T) string { return serve(t, NewGin()) },
		"echo":    func(t *testing.T) string { return serve(t, NewEcho()) },
		"fiber":   serveFiber,
	} {
		t.Run(name, func(t *testing.T) {
			url := start(t)
			briskCalls.Store(0)
			const want = `{"item":"tea","quantity":2,"accepted":true}`
			if status, got := post(t, url, `{"item": "tea", "quantity": 2}`); status != http.StatusOK || got != want {
				t.Errorf("got %d %s, want 200 %s", status, got, want)
			}
			if n := briskCalls.Load(); n != 2 {
				t.Errorf("briskjson handled %d of the two directions", n)
			}
			for _, bad := range []string{`{"item":`, `{"quantity":"two"}`} {
				if status, got := post(t, url, bad); status != http.StatusBadRequest {
					t.Errorf("%s: got %d %s, want 400", bad, status, got)
				}
			}
		})
	}
}
