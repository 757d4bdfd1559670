package opt

// Int is an optional int. See [Optional] for its fields V and Defined, and its methods.
type Int = Optional[int]

// OInt returns a defined Int.
func OInt(v int) Int { return Int{v, true} }

// Int8 is an optional int8. See [Optional] for its fields V and Defined, and its methods.
type Int8 = Optional[int8]

// OInt8 returns a defined Int8.
func OInt8(v int8) Int8 { return Int8{v, true} }

// Int16 is an optional int16. See [Optional] for its fields V and Defined, and its methods.
type Int16 = Optional[int16]

// OInt16 returns a defined Int16.
func OInt16(v int16) Int16 { return Int16{v, true} }

// Int32 is an optional int32. See [Optional] for its fields V and Defined, and its methods.
type Int32 = Optional[int32]

// OInt32 returns a defined Int32.
func OInt32(v int32) Int32 { return Int32{v, true} }

// Int64 is an optional int64. See [Optional] for its fields V and Defined, and its methods.
type Int64 = Optional[int64]

// OInt64 returns a defined Int64.
func OInt64(v int64) Int64 { return Int64{v, true} }

// Uint is an optional uint. See [Optional] for its fields V and Defined, and its methods.
type Uint = Optional[uint]

// OUint returns a defined Uint.
func OUint(v uint) Uint { return Uint{v, true} }

// Uint8 is an optional uint8. See [Optional] for its fields V and Defined, and its methods.
type Uint8 = Optional[uint8]

// OUint8 returns a defined Uint8.
func OUint8(v uint8) Uint8 { return Uint8{v, true} }

// Uint16 is an optional uint16. See [Optional] for its fields V and Defined, and its methods.
type Uint16 = Optional[uint16]

// OUint16 returns a defined Uint16.
func OUint16(v uint16) Uint16 { return Uint16{v, true} }

// Uint32 is an optional uint32. See [Optional] for its fields V and Defined, and its methods.
type Uint32 = Optional[uint32]

// OUint32 returns a defined Uint32.
func OUint32(v uint32) Uint32 { return Uint32{v, true} }

// Uint64 is an optional uint64. See [Optional] for its fields V and Defined, and its methods.
type Uint64 = Optional[uint64]

// OUint64 returns a defined Uint64.
func OUint64(v uint64) Uint64 { return Uint64{v, true} }

// Float32 is an optional float32. See [Optional] for its fields V and Defined, and its methods.
type Float32 = Optional[float32]

// OFloat32 returns a defined Float32.
func OFloat32(v float32) Float32 { return Float32{v, true} }

// Float64 is an optional float64. See [Optional] for its fields V and Defined, and its methods.
type Float64 = Optional[float64]

// OFloat64 returns a defined Float64.
func OFloat64(v float64) Float64 { return Float64{v, true} }

// Bool is an optional bool. See [Optional] for its fields V and Defined, and its methods.
type Bool = Optional[bool]

// OBool returns a defined Bool.
func OBool(v bool) Bool { return Bool{v, true} }

// String is an optional string. See [Optional] for its fields V and Defined, and its methods.
type String = Optional[string]

// OString returns a defined String.
func OString(v string) String { return String{v, true} }
