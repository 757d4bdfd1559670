package schema

import "testing"

func TestKeysAreThoseOfEasyjson(t *testing.T) {
	for _, c := range []struct{ field, snake, camel string }{
		{"ID", "id", "id"},
		{"UserID", "user_id", "userID"},
		{"HTTPServer", "http_server", "httpServer"},
		{"URLs", "ur_ls", "urLs"},
		{"UserIDs", "user_i_ds", "userIDs"},
		{"IPv6Addr", "i_pv6_addr", "iPv6Addr"},
		{"OAuth2Token", "o_auth2_token", "oAuth2Token"},
		{"HTTP2Server", "http2_server", "http2Server"},
		{"Sha256Sum", "sha256_sum", "sha256Sum"},
		{"A1B", "a1b", "a1B"},
		{"PosX", "posx", "posX"},
		{"Foo_Bar", "foo_bar", "foo_Bar"},
		{"UTF8Name", "utf8_name", "utf8Name"},
		{"ÉtatCivil", "état_civil", "étatCivil"}, // easyjson corrupts the second form
	} {
		if snake, camel := snakeCase(c.field), lowerCamelCase(c.field); snake != c.snake || camel != c.camel {
			t.Errorf("%s: got %s and %s, want %s and %s", c.field, snake, camel, c.snake, c.camel)
		}
	}
}
