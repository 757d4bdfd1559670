package servers

import (
	"github.com/gofiber/fiber/v3"

	"github.com/briskjson/briskjson/json"
)

// NewFiber serves with Fiber.
func NewFiber() *fiber.App {
	app := fiber.New(fiber.Config{JSONEncoder: json.Marshal, JSONDecoder: json.Unmarshal, BodyLimit: maxBody})
	app.Post("/orders", func(c fiber.Ctx) error {
		var order Order
		if err := c.Bind().JSON(&order); err != nil {
			return fiber.NewError(fiber.StatusBadRequest, err.Error())
		}
		order.Accepted = true
		return c.JSON(order)
	})
	return app
}
