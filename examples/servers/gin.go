package servers

import (
	"io"
	"net/http"

	"github.com/gin-gonic/gin"
	ginjson "github.com/gin-gonic/gin/codec/json"

	"github.com/briskjson/briskjson/json"
)

type ginCodec struct{}

func (ginCodec) Marshal(v any) ([]byte, error)          { return json.Marshal(v) }
func (ginCodec) Unmarshal(data []byte, v any) error     { return json.Unmarshal(data, v) }
func (ginCodec) NewEncoder(w io.Writer) ginjson.Encoder { return json.NewEncoder(w) }
func (ginCodec) NewDecoder(r io.Reader) ginjson.Decoder { return json.NewDecoder(r) }
func (ginCodec) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return json.MarshalIndent(v, prefix, indent)
}

// Gin has one codec for the whole process.
func init() { ginjson.API = ginCodec{} }

// NewGin serves with Gin.
func NewGin() *gin.Engine {
	router := gin.New()
	router.POST("/orders", func(c *gin.Context) {
		var order Order
		c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, maxBody)
		if err := c.BindJSON(&order); err != nil {
			return // BindJSON has answered, with 413 for a body past the limit and otherwise with 400.
		}
		order.Accepted = true
		c.JSON(http.StatusOK, order)
	})
	return router
}
