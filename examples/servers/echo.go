package servers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/briskjson/briskjson/json"
)

type echoSerializer struct{}

func (echoSerializer) Serialize(c echo.Context, v any, indent string) error {
	enc := json.NewEncoder(c.Response())
	enc.SetIndent("", indent)
	return enc.Encode(v)
}

func (echoSerializer) Deserialize(c echo.Context, v any) error {
	if err := json.NewDecoder(c.Request().Body).Decode(v); err != nil {
		return echo.NewHTTPError(http.StatusBadRequest, err.Error()).SetInternal(err)
	}
	return nil
}

// NewEcho serves with Echo.
func NewEcho() *echo.Echo {
	e := echo.New()
	e.JSONSerializer = echoSerializer{}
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
