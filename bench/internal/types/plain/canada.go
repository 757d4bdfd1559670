package plain

// FeatureCollection is the document canada_geometry, in GeoJSON.
type FeatureCollection struct {
	Type     string    `json:"type"`
	Features []Feature `json:"features"`
}

// Feature is a named shape.
type Feature struct {
	Type       string            `json:"type"`
	Properties FeatureProperties `json:"properties"`
	Geometry   Polygon           `json:"geometry"`
}

// FeatureProperties describes a [Feature].
type FeatureProperties struct {
	Name string `json:"name"`
}

// Polygon is a list of rings of longitude and latitude.
type Polygon struct {
	Type        string         `json:"type"`
	Coordinates [][][2]float64 `json:"coordinates"`
}
