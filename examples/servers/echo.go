package servers

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v5"

	"github.com/briskjson/briskjson/json"
)

type echoSerializer struct{}

func (echoSerializer) Serialize(c *echo.Context, v any, indent string) error {
	enc := json.NewEncoder(c.Response())
	enc.SetIndent("", indent)
	return enc.Encode(v)
}

func (echoSerializer) Deserialize(c *echo.Context, v any) error {
	err := json.Read(c.Request().Body, v, maxBody, 0)
	if errors.Is(err, json.ErrTooLarge) {
		return echo.NewHTTPError(http.StatusRequestEntityTooLarge, err.Error())
	}
	return err // Bind answers 400, unless the error has a status, as that of BodyLimit does.
}

// NewEcho serves with Echo v5.
func NewEcho() *echo.Echo {
	e := echo.New()
	e.JSONSerializer = echoSerializer{}
	e.POST("/orders", func(c *echo.Context) error {
		var order Order
		if err := c.Bind(&order); err != nil {
			return err
		}
		order.Accepted = true
		return c.JSON(http.StatusOK, order)
	})
	return e
}
