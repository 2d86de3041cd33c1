package reader

import (
	"bytes"
	"context"
	"errors"
	"testing"
	"time"

	"tickmark/tracker/document"
)

var (
	small = &document.File{Name: "a.csv", Data: []byte("a,b\n")}
	large = &document.File{Name: "a.csv", Data: bytes.Repeat([]byte("one,two,three,four,five,six\n"), 1_500_000)}
)

func newPool(t *testing.T, limits Limits) *Pool {
	pool := NewPool(t.TempDir(), limits)
	t.Cleanup(pool.Close)
	return pool
}

func readsSmall(t *testing.T, pool *Pool) {
	t.Helper()
	if glance, err := pool.Glance(t.Context(), small); err != nil || glance.Length != 1 {
		t.Fatalf("%d rows, %v", glance.Length, err)
	}
}

func TestAFilePastALimitIsGivenUpAndTheNextIsRead(t *testing.T) {
	for _, limits := range []Limits{{Time: time.Minute, Memory: 32 << 20}, {Time: time.Millisecond, Memory: 2 << 30}} {
		pool := newPool(t, limits)
		if _, err := pool.Glance(t.Context(), large); !errors.Is(err, ErrGaveUp) {
			t.Errorf("%+v: %v", limits, err)
		}
		pool.limits = DefaultLimits
		readsSmall(t, pool)
	}
}

func TestAReadThatIsNoLongerWantedIsNotTheFilesFault(t *testing.T) {
	pool := newPool(t, DefaultLimits)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := pool.Glance(ctx, large); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	readsSmall(t, pool)
}

func TestOneChildServesOneReadAfterAnother(t *testing.T) {
	pool := newPool(t, DefaultLimits)
	readsSmall(t, pool)
	first := pool.idle[0]
	if readsSmall(t, pool); len(pool.idle) != 1 || pool.idle[0] != first {
		t.Error("another was started")
	}
	if pool.Close(); first.ProcessState == nil {
		t.Error("it outlived the pool")
	}
}
