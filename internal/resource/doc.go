// Package resource pairs each rendered resource with its live counterpart, and answers the guards'
// questions about both. It knows what Crossplane and the providers do, and decides nothing.
//
// An [Object] is a view of one Kubernetes object. A [Resource] is one key of the Composition, with
// its rendered and its live object, and a [Set] is all those of a request.
//
// Rendered is what the earlier steps desire, and live is what Crossplane has observed.
package resource
