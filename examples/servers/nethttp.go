package servers

import (
	"errors"
	"log"
	"net/http"

	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/jsonhttp"
)

// NewMux serves with net/http.
func NewMux() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /orders", func(w http.ResponseWriter, r *http.Request) {
		var order Order
		if err := json.Read(r.Body, &order, maxBody, 0); errors.Is(err, json.ErrTooLarge) {
			http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
			return
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		order.Accepted = true
		if err := jsonhttp.Write(w, http.StatusOK, order); err != nil {
			log.Print(err)
		}
	})
	return mux
}
