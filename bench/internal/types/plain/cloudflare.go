package plain

import "net/netip"

// LogRecord is Cloudflare's record of one request.
type LogRecord struct {
	Timestamp      int64       `json:"timestamp"`
	ZoneID         uint32      `json:"zoneId"`
	ZonePlan       int32       `json:"zonePlan"`
	HTTP           LogExchange `json:"http"`
	Origin         LogOrigin   `json:"origin"`
	Country        int32       `json:"country"`
	CacheStatus    int32       `json:"cacheStatus"`
	ServerIP       netip.Addr  `json:"serverIp"`
	ServerName     string      `json:"serverName"`
	RemoteIP       netip.Addr  `json:"remoteIp"`
	BytesDelivered uint64      `json:"bytesDlv"`
	RayID          string      `json:"rayId"`
}

// LogExchange is the request and its outcome.
type LogExchange struct {
	Protocol       int32  `json:"protocol"`
	Status         uint16 `json:"status"`
	HostStatus     uint16 `json:"hostStatus"`
	UpstreamStatus uint16 `json:"upStatus"`
	Method         int32  `json:"method"`
	ContentType    string `json:"contentType"`
	UserAgent      string `json:"userAgent"`
	Referer        string `json:"referer"`
	RequestURI     string `json:"requestURI"`
}

// LogOrigin is the server behind the cache.
type LogOrigin struct {
	IP       netip.Addr `json:"ip"`
	Port     uint16     `json:"port"`
	Hostname string     `json:"hostname"`
	Protocol int32      `json:"protocol"`
}
