package servers

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
	ginjson "github.com/gin-gonic/gin/codec/json"
	"github.com/gofiber/fiber/v3"
	"github.com/labstack/echo/v5"

	"github.com/briskjson/briskjson/codec"
)

type (
	payment interface{}
	card    struct{ PaidAt time.Time }
	invoice struct{ Payment payment }
)

func TestCodecs(t *testing.T) {
	api, err := codec.New(codec.Union("type", map[string]payment{"card": card{}}), codec.SnakeCase(), codec.TimeFormat("unix"))
	if err != nil {
		t.Fatal(err)
	}

	gin.SetMode(gin.TestMode)
	before := ginjson.API
	t.Cleanup(func() { ginjson.API = before })
	UseInGin(api)
	g := gin.New()
	g.POST("/", func(c *gin.Context) {
		c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, maxBody)
		if v := new(invoice); c.BindJSON(v) == nil {
			c.JSON(http.StatusOK, v)
		}
	})

	e := echo.New()
	UseInEcho(e, api)
	e.POST("/", func(c *echo.Context) error {
		var v invoice
		if err := c.Bind(&v); err != nil {
			return err
		}
		return c.JSON(http.StatusOK, v)
	})

	f := fiber.New(FiberConfig(api))
	f.Post("/", func(c fiber.Ctx) error {
		var v invoice
		if err := c.Bind().JSON(&v); err != nil {
			return fiber.ErrBadRequest
		}
		return c.JSON(v)
	})

	t.Run("too large", func(t *testing.T) {
		for name, url := range map[string]string{"gin": serve(t, g), "echo": serve(t, e), "fiber": serveFiber(t, f)} {
			checkLimit(t, name, url+"/", maxBody)
		}
	})
	for name, send := range map[string]func(*http.Request) (*http.Response, error){
		"gin": recorded(g), "echo": recorded(e),
		"fiber": func(r *http.Request) (*http.Response, error) {
			return f.Test(r, fiber.TestConfig{Timeout: time.Minute})
		},
	} {
		for tag, status := range map[string]int{"card": http.StatusOK, "cash": http.StatusBadRequest} {
			request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(`{"payment":{"paid_at":60,"type":"`+tag+`"}}`))
			request.Header.Set("Content-Type", "application/json")
			response, err := send(request)
			if err != nil {
				t.Fatal(err)
			}
			reply, err := io.ReadAll(response.Body)
			_ = response.Body.Close()
			const want = `{"payment":{"type":"card","paid_at":60}}`
			if err != nil || response.StatusCode != status || status == http.StatusOK && strings.TrimSpace(string(reply)) != want {
				t.Errorf("%s, %s: got %d %s, %v", name, tag, response.StatusCode, reply, err)
			}
		}
	}
}

func recorded(h http.Handler) func(*http.Request) (*http.Response, error) {
	return func(r *http.Request) (*http.Response, error) {
		w := httptest.NewRecorder()
		h.ServeHTTP(w, r)
		return w.Result(), nil
	}
}
