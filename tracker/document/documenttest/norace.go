//go:build !race

package documenttest

const racing = false
