package servers

import (
	"bufio"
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
	"github.com/labstack/echo/v5/middleware"
)

// The results are those of encoding/json, so only the stack shows which library ran.
// These methods exist in tests alone, and count the calls that come from briskjson.
var briskCalls atomic.Int32

func noteCaller(engine string) {
	if strings.Contains(string(debug.Stack()), "briskjson/internal/engine/"+engine) {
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

func serveFiber(t *testing.T, app *fiber.App) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan error, 1)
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

// checkLimit posts a value of just the limit and one of a byte more, with a length and in chunks.
func checkLimit(t *testing.T, name, url string, limit int) {
	t.Helper()
	for size, want := range map[int]int{limit: http.StatusOK, limit + 1: http.StatusRequestEntityTooLarge} {
		for _, length := range []int{size, -1} {
			request, err := http.NewRequest(http.MethodPost, url, strings.NewReader("{"+strings.Repeat(" ", size-2)+"}"))
			if err != nil {
				t.Fatal(err)
			}
			request.ContentLength = int64(length)
			request.Header.Set("Content-Type", "application/json")
			if got := statusOf(t, request); got != want {
				t.Errorf("%s, %d bytes with Content-Length %d: got %d, want %d", name, size, length, got, want)
			}
		}
	}
}

// statusOf uses no http.Client, which may report a failed write in place of an answer that came before the body's end.
func statusOf(t *testing.T, request *http.Request) int {
	t.Helper()
	conn, err := net.Dial("tcp", request.URL.Host)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	go func() { _ = request.Write(conn) }()
	response, err := http.ReadResponse(bufio.NewReader(conn), request)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	return response.StatusCode
}

func TestEchoKeepsTheStatusOfBodyLimit(t *testing.T) {
	e := NewEcho()
	e.Use(middleware.BodyLimit(100))
	checkLimit(t, "echo", serve(t, e)+"/orders", 100)
}

func TestServers(t *testing.T) {
	gin.SetMode(gin.TestMode)
	for name, start := range map[string]func(*testing.T) string{
		"nethttp": func(t *testing.T) string { return serve(t, NewMux()) },
		"gin":     func(t *testing.T) string { return serve(t, NewGin()) },
		"echo":    func(t *testing.T) string { return serve(t, NewEcho()) },
		"echo v4": func(t *testing.T) string { return serve(t, newEchoV4()) },
		"fiber":   func(t *testing.T) string { return serveFiber(t, NewFiber()) },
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
			checkLimit(t, name, url+"/orders", maxBody)
		})
	}
}
