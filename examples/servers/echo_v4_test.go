package servers

import (
	"errors"
	"net/http"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/briskjson/briskjson/json"
)

// echoV4Serializer shows that for Echo v4 only the type of the context differs.
type echoV4Serializer struct{}

func (echoV4Serializer) Serialize(c echo.Context, v any, indent string) error {
	enc := json.NewEncoder(c.Response())
	enc.SetIndent("", indent)
	return enc.Encode(v)
}

func (echoV4Serializer) Deserialize(c echo.Context, v any) error {
	err := json.Read(c.Request().Body, v, maxBody, 0)
	if errors.Is(err, json.ErrTooLarge) {
		return echo.NewHTTPError(http.StatusRequestEntityTooLarge, err.Error())
	}
	return err
}

func newEchoV4() *echo.Echo {
	e := echo.New()
	e.JSONSerializer = echoV4Serializer{}
	e.POST("/orders", func(c echo.Context) error {
		var order Order
		if err := c.Bind(&order); err != nil {
			return err
		}
		order.Accepted = true
		return c.JSON(http.StatusOK, order)
	})
	return e
}

func TestEchoV4KeepsTheStatusOfBodyLimit(t *testing.T) {
	e := newEchoV4()
	e.Use(middleware.BodyLimit("100B"))
	checkLimit(t, "echo v4", serve(t, e)+"/orders", 100)
}
