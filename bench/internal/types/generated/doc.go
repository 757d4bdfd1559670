// Package generated is a copy of package plain that carries the generated code
// of easyjson and briskjson. Neither writes MarshalJSON or UnmarshalJSON here,
// so encoding/json still handles these types by reflection and can judge both.
package generated
