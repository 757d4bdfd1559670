package codec_test

import (
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/jsonhttp"
)

type User struct {
	ID       int    `json:"id" briskjson:"readonly"`
	Name     string `json:"name,required"`
	Password string `json:"password,required" briskjson:"writeonly"`
}

// A Problem is the body of an error, as in RFC 9457.
type Problem struct {
	Title  string  `json:"title"`
	Status int     `json:"status"`
	Errors []Fault `json:"errors,omitempty"`
}

type Fault struct {
	Detail  string `json:"detail"`
	Pointer string `json:"pointer"`
}

// refuse answers with the error of Codec.Read.
func refuse(w http.ResponseWriter, err error) error {
	p := Problem{Status: http.StatusInternalServerError}
	if all, ok := errors.AsType[codec.Errors](err); ok {
		p.Status = http.StatusBadRequest
		for _, e := range all {
			p.Errors = append(p.Errors, Fault{e.Err.Error(), "#" + (&url.URL{Fragment: e.Pointer}).EscapedFragment()})
		}
	} else if errors.Is(err, json.ErrTooLarge) {
		p.Status = http.StatusRequestEntityTooLarge
	} else {
		log.Print(err)
	}
	p.Title = http.StatusText(p.Status)
	w.Header().Set("Content-Type", "application/problem+json")
	return jsonhttp.Write(w, p.Status, p)
}

func ExampleAllErrors() {
	api, _ := codec.New(codec.AllErrors(), codec.ParseFlags(json.DisallowUnknownFields))
	createUser := func(w http.ResponseWriter, r *http.Request) {
		user := User{ID: 7}
		err := api.Read(r.Body, &user, 1<<20)
		if err != nil {
			err = refuse(w, err)
		} else {
			err = jsonhttp.WriteWith(w, http.StatusCreated, user, api)
		}
		if err != nil {
			log.Print(err)
		}
	}

	for _, body := range []string{`{"id":1,"name":"Ada","password":"s3cret"}`, `{"name":"Ada","pass word":"s3cret"}`} {
		w := httptest.NewRecorder()
		createUser(w, httptest.NewRequest(http.MethodPost, "/users", strings.NewReader(body)))
		fmt.Println(w.Code, w.Body)
	}
	// Output:
	// 201 {"id":7,"name":"Ada"}
	// 400 {"title":"Bad Request","status":400,"errors":[{"detail":"json: unknown field \"pass word\"","pointer":"#/pass%20word"},{"detail":"json: key 'password' is required","pointer":"#/password"}]}
}
