package servers

import (
	"errors"
	"io"
	"net/http"

	ginjson "github.com/gin-gonic/gin/codec/json"
	"github.com/gofiber/fiber/v3"
	"github.com/labstack/echo/v5"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/json"
)

// This file plugs in a Codec in place of package json.

// ginRules gets its other three methods from the Codec.
type ginRules struct{ *codec.Codec }

func (g ginRules) NewEncoder(w io.Writer) ginjson.Encoder { return g.Codec.NewEncoder(w) }
func (g ginRules) NewDecoder(r io.Reader) ginjson.Decoder { return g.Codec.NewDecoder(r) }

// UseInGin gives the rules to every Gin router of the process. Call it before serving.
func UseInGin(api *codec.Codec) { ginjson.API = ginRules{api} }

type echoRules struct{ api *codec.Codec }

func (e echoRules) Serialize(c *echo.Context, v any, indent string) error {
	enc := e.api.NewEncoder(c.Response())
	enc.SetIndent("", indent)
	return enc.Encode(v)
}

func (e echoRules) Deserialize(c *echo.Context, v any) error {
	err := e.api.Read(c.Request().Body, v, maxBody)
	if errors.Is(err, json.ErrTooLarge) {
		return echo.NewHTTPError(http.StatusRequestEntityTooLarge, err.Error())
	}
	return err
}

// UseInEcho gives the rules to one Echo server.
func UseInEcho(e *echo.Echo, api *codec.Codec) { e.JSONSerializer = echoRules{api} }

// FiberConfig gives the rules to a new Fiber app.
func FiberConfig(api *codec.Codec) fiber.Config {
	return fiber.Config{JSONEncoder: api.Marshal, JSONDecoder: api.Unmarshal, BodyLimit: maxBody}
}
