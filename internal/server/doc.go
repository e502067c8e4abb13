// Package server serves a function over gRPC, within a bound on time and memory.
//
// The SDK's Serve reads and decodes a whole request before a function can set any limit. Here a
// call goes through three steps:
//
//  1. receive.go reads only the size of the request. gRPC's API cannot do that, so it calls two
//     methods of gRPC's transport. The tests in test/server fail if an upgrade takes those away.
//  2. slots.go makes the call wait for its turn, reads the request and starts a [limits.Call].
//  3. answer.go decodes the request, runs the function and encodes the response.
package server
