package compat

import (
	"strings"
	"testing"

	theirlexer "github.com/mailru/easyjson/jlexer"
	theirwriter "github.com/mailru/easyjson/jwriter"

	"github.com/briskjson/briskjson/bench/internal/measure"
	ourlexer "github.com/briskjson/briskjson/compat/easyjson/jlexer"
	ourwriter "github.com/briskjson/briskjson/compat/easyjson/jwriter"
)

// Each benchmark is written twice, since an interface would hide what inlining gives.

var sink int

func BenchmarkLexer(b *testing.B) {
	measure.KeepLiveHeap()
	for _, c := range []struct {
		name, element string
		theirs        func(*theirlexer.Lexer)
		ours          func(*ourlexer.Lexer)
	}{
		{
			"int", "1234567",
			func(l *theirlexer.Lexer) { sink += l.Int() },
			func(l *ourlexer.Lexer) { sink += l.Int() },
		},
		{
			"float", "-65.613616999999977",
			func(l *theirlexer.Lexer) { sink += int(l.Float64()) },
			func(l *ourlexer.Lexer) { sink += int(l.Float64()) },
		},
		{
			"string", `"a short name"`,
			func(l *theirlexer.Lexer) { sink += len(l.String()) },
			func(l *ourlexer.Lexer) { sink += len(l.String()) },
		},
		{
			"long", `"` + strings.Repeat("some text ", 100) + `"`,
			func(l *theirlexer.Lexer) { sink += len(l.String()) },
			func(l *ourlexer.Lexer) { sink += len(l.String()) },
		},
		{
			"escaped", `"` + strings.Repeat(`a line of text\n\u00e9`, 10) + `"`,
			func(l *theirlexer.Lexer) { sink += len(l.String()) },
			func(l *ourlexer.Lexer) { sink += len(l.String()) },
		},
		{
			"raw", `{"id":12345,"name":"a short name","tags":["x","y"],"ok":true,"note":null}`,
			func(l *theirlexer.Lexer) { sink += len(l.Raw()) },
			func(l *ourlexer.Lexer) { sink += len(l.Raw()) },
		},
		{
			"any", `{"id":12345,"name":"a short name","tags":["x","y"],"ok":true,"note":null}`,
			func(l *theirlexer.Lexer) { l.Interface() },
			func(l *ourlexer.Lexer) { l.Interface() },
		},
	} {
		data := []byte("[" + strings.Repeat(c.element+",", 99) + c.element + "]")
		b.Run(c.name+"/easyjson", func(b *testing.B) {
			for b.Loop() {
				l := theirlexer.Lexer{Data: data}
				for l.Delim('['); !l.IsDelim(']'); l.WantComma() {
					c.theirs(&l)
				}
				if !l.Ok() {
					b.Fatal(l.Error())
				}
			}
		})
		b.Run(c.name+"/briskjson", func(b *testing.B) {
			for b.Loop() {
				l := ourlexer.Lexer{Data: data}
				for l.Delim('['); !l.IsDelim(']'); l.WantComma() {
					c.ours(&l)
				}
				if !l.Ok() {
					b.Fatal(l.Error())
				}
			}
		})
	}
}

func BenchmarkWriter(b *testing.B) {
	measure.KeepLiveHeap()
	long := strings.Repeat("some text ", 100)
	for _, c := range []struct {
		name   string
		theirs func(*theirwriter.Writer)
		ours   func(*ourwriter.Writer)
	}{
		{
			"raw",
			func(w *theirwriter.Writer) { w.RawString(`,"name":`) },
			func(w *ourwriter.Writer) { w.RawString(`,"name":`) },
		},
		{
			"int",
			func(w *theirwriter.Writer) { w.Int(1234567) },
			func(w *ourwriter.Writer) { w.Int(1234567) },
		},
		{
			"float",
			func(w *theirwriter.Writer) { w.Float64(-65.61361699999998) },
			func(w *ourwriter.Writer) { w.Float64(-65.61361699999998) },
		},
		{
			"exponent",
			func(w *theirwriter.Writer) { w.Float64(1.25e9) },
			func(w *ourwriter.Writer) { w.Float64(1.25e9) },
		},
		{
			"string",
			func(w *theirwriter.Writer) { w.String("a short name") },
			func(w *ourwriter.Writer) { w.String("a short name") },
		},
		{
			"escaped",
			func(w *theirwriter.Writer) { w.String("a line\nand \"more\"") },
			func(w *ourwriter.Writer) { w.String("a line\nand \"more\"") },
		},
		{
			"long",
			func(w *theirwriter.Writer) { w.String(long) },
			func(w *ourwriter.Writer) { w.String(long) },
		},
		{
			"base64",
			func(w *theirwriter.Writer) { w.Base64Bytes([]byte(long[:30])) },
			func(w *ourwriter.Writer) { w.Base64Bytes([]byte(long[:30])) },
		},
	} {
		b.Run(c.name+"/easyjson", func(b *testing.B) {
			for b.Loop() {
				var w theirwriter.Writer
				for range 100 {
					c.theirs(&w)
				}
				sink += len(w.Buffer.BuildBytes())
			}
		})
		b.Run(c.name+"/briskjson", func(b *testing.B) {
			for b.Loop() {
				var w ourwriter.Writer
				for range 100 {
					c.ours(&w)
				}
				sink += len(w.Buffer.BuildBytes())
			}
		})
	}
}
