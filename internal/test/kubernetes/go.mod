module github.com/briskjson/briskjson/internal/test/kubernetes

go 1.26.0

require (
	github.com/briskjson/briskjson v0.0.0
	sigs.k8s.io/json v0.0.0-20250730193827-2d320260d730
)

replace github.com/briskjson/briskjson => ../../..
