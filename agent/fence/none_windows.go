package fence

import (
	"context"
	"errors"
)

const watches = false

type enforcer interface{ close() }

// Wrapper returns nothing, as Windows has no fence.
func (f *Fence) Wrapper() string { return "" }

func (f *Fence) listen() error { return errors.ErrUnsupported }

// SelfTest returns why commands cannot be fenced on this computer.
func SelfTest(context.Context, []string) error { return errors.ErrUnsupported }
