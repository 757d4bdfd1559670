package jsonhttp_test

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/jsonhttp"
)

func ExampleWrite() {
	handler := func(w http.ResponseWriter, r *http.Request) {
		var order struct{ Items []string }
		err := json.Read(r.Body, &order, 1<<20, json.DisallowUnknownFields)
		switch {
		case errors.Is(err, json.ErrTooLarge):
			http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		default:
			if err := jsonhttp.Write(w, http.StatusCreated, &order, json.NilSliceAsEmpty); err != nil {
				fmt.Println(err)
			}
		}
	}

	w := httptest.NewRecorder()
	handler(w, httptest.NewRequest(http.MethodPost, "/orders", strings.NewReader(`{}`)))
	fmt.Println(w.Code, w.Header().Get("Content-Type"), w.Header().Get("Content-Length"), w.Body)
	// Output: 201 application/json 12 {"Items":[]}
}

func TestLargeResponse(t *testing.T) {
	w, v := httptest.NewRecorder(), slices.Repeat([]string{"<b>"}, 100_000)
	w.Header().Set("Content-Type", "application/problem+json")
	err := jsonhttp.Write(w, http.StatusTeapot, v)
	want, _ := json.Marshal(v)
	if sent := w.Result(); err != nil || w.Body.String() != string(want) || sent.StatusCode != http.StatusTeapot ||
		sent.Header.Get("Content-Length") != strconv.Itoa(len(want)) || sent.Header.Get("Content-Type") != "application/problem+json" {
		t.Errorf("got %d bytes with %v, %v", w.Body.Len(), sent.Header, err)
	}
}

func TestFailureSendsNothing(t *testing.T) {
	w := httptest.NewRecorder()
	err := jsonhttp.Write(w, http.StatusCreated, append(make([]float64, 100_000), math.NaN()))
	w.WriteHeader(http.StatusInternalServerError)
	if err == nil || w.Body.Len() > 0 || len(w.Header()) > 0 || w.Code != http.StatusInternalServerError {
		t.Errorf("got status %d, %d bytes and %v, %v", w.Code, w.Body.Len(), w.Header(), err)
	}
}

func TestOnlyThisPackageLinksHTTP(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("no go command")
	}
	for dir, want := range map[string]bool{"jsonhttp": true, "json": false, "iso8601": false, "briskcode": false, "wire": false, "opt": false} {
		deps, err := exec.Command("go", "list", "-deps", "../"+dir).Output()
		if got := slices.Contains(strings.Fields(string(deps)), "net/http"); got != want || err != nil {
			t.Errorf("%s links net/http: %t, want %t (%v)", dir, got, want, err)
		}
	}
}

func TestWriteWithACodec(t *testing.T) {
	c, _ := codec.New(codec.SnakeCase())
	w := httptest.NewRecorder()
	err := jsonhttp.WriteWith(w, http.StatusCreated, struct{ UserID int }{1}, c)
	if err != nil || w.Code != http.StatusCreated || w.Body.String() != `{"user_id":1}` || w.Header().Get("Content-Length") != "13" {
		t.Errorf("got %d, %v, %q, %v", w.Code, w.Header(), w.Body, err)
	}
}
