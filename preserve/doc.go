// Package preserve runs the stages over a request. The server and the plan command
// share it.
//
//	bind keys -> adopt -> diff -> identity -> secrets -> rewrite -> profile -> fields -> record -> protect -> verify -> apply
package preserve
