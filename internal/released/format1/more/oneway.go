package more

// Request has a generated decoder only.
//
//briskjson:noencoder
type Request struct{ UserID int }

// Reply has a generated encoder only.
//
//briskjson:nodecoder
type Reply struct{ UserID int }
