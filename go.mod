module github.com/briskjson/briskjson

go 1.26.0
