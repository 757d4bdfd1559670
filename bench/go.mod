module github.com/briskjson/briskjson/bench

go 1.26.0

require (
	github.com/buger/jsonparser v1.7.0
	github.com/bytedance/sonic v1.15.5
	github.com/evanphx/json-patch/v5 v5.9.11
	github.com/goccy/go-json v0.12.0
	github.com/gofrs/flock v0.12.1
	github.com/json-iterator/go v1.1.12
	github.com/klauspost/cpuid/v2 v2.2.9
	github.com/mailru/easyjson v0.9.2
	github.com/pquerna/ffjson v0.0.0-20190930134022-aa0246cd15f7
	github.com/briskjson/briskjson v0.0.0
	github.com/segmentio/encoding v0.5.4
	github.com/tidwall/gjson v1.21.3
	github.com/ugorji/go/codec v1.3.2
)

require (
	github.com/bytedance/gopkg v0.1.3 // indirect
	github.com/bytedance/sonic/loader v0.5.3 // indirect
	github.com/cloudwego/base64x v0.1.6 // indirect
	github.com/josharian/intern v1.0.0 // indirect
	github.com/modern-go/concurrent v0.0.0-20180228061459-e0a39a4cb421 // indirect
	github.com/modern-go/reflect2 v1.0.2 // indirect
	github.com/segmentio/asm v1.1.3 // indirect
	github.com/tidwall/match v1.2.0 // indirect
	github.com/tidwall/pretty v1.3.1 // indirect
	github.com/twitchyliquid64/golang-asm v0.15.1 // indirect
	golang.org/x/arch v0.0.0-20210923205945-b76863e36670 // indirect
	golang.org/x/sys v0.22.0 // indirect
)

replace github.com/briskjson/briskjson => ../

tool github.com/mailru/easyjson/easyjson
