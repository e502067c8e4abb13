package server

import (
	"bytes"
	"io"
	"net/http"
	"strconv"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc/codes"
)

// gRPC's client sends no broken messages, so this speaks plain HTTP/2.
func TestServeAnswersBrokenMessages(t *testing.T) {
	server := startServer(t, "function")
	transport := &http.Transport{Protocols: &http.Protocols{}}
	transport.Protocols.SetUnencryptedHTTP2(true)
	defer transport.CloseIdleConnections()

	for _, tc := range []struct {
		name string
		body []byte
		want codes.Code
	}{
		{"NoMessage", nil, codes.Internal},
		{"HalfAHeader", []byte{0, 0}, codes.Internal},
		{"Compressed", []byte{1, 0, 0, 0, 0}, codes.Unimplemented},
		{"SmallAndCutShort", []byte{0, 0, 0, 0, 9, 1}, codes.Internal},
		{"LargeAndCutShort", []byte{0, 0, 0x20, 0, 0, 1}, codes.Internal},
		{"Longest", []byte{0, 0xff, 0xff, 0xff, 0xff}, codes.ResourceExhausted},
		{"Empty", []byte{0, 0, 0, 0, 0}, codes.OK},
	} {
		url := "http://" + server.Target() + fnv1.FunctionRunnerService_RunFunction_FullMethodName
		// A body of unknown length ends in a data frame, which is where gRPC looks for the end.
		post, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, io.NopCloser(bytes.NewReader(tc.body)))
		must(t, err)
		post.Header.Set("Content-Type", "application/grpc")
		rsp, err := transport.RoundTrip(post)
		must(t, err)
		_, err = io.Copy(io.Discard, rsp.Body)
		must(t, err)
		must(t, rsp.Body.Close())
		// A call that fails has its status among the headers.
		if got := rsp.Header.Get("Grpc-Status") + rsp.Trailer.Get("Grpc-Status"); got != strconv.Itoa(int(tc.want)) {
			t.Errorf("%s: want the status %d, got %q", tc.name, tc.want, got)
		}
	}
	// None has kept its slot.
	server.flood(t, ballasted(2), 8)
}
