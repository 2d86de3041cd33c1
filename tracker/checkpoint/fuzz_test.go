package checkpoint

import (
	"bytes"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/zeebo/blake3"
)

// FuzzReaders gives the same bytes to every reader of stored data. Payloads are
// also read bare, since few random changes get past a checksum.
func FuzzReaders(f *testing.F) {
	r := started(f, "a", "1", "dir/text", strings.Repeat("text ", 100))
	r.move("a", "dir/b")
	r.capture(Job)
	for _, rec := range r.job.known() {
		f.Add(rec.encode())
	}
	for h := range r.store.objects().objects {
		text, err := r.saved(&Version{Type: File, Content: h})
		r.must(err)
		f.Add([]byte(text))
	}
	r.must(r.job.Close())
	for _, path := range r.stored("*/*") {
		data, err := os.ReadFile(path)
		r.must(err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		payloads, _, _ := splitFrames(data)
		for _, payload := range append(payloads, data) {
			if rec, err := decodeRecord(payload, false); err == nil {
				if again, err := decodeRecord(rec.encode(), false); err != nil || !reflect.DeepEqual(rec, again) {
					t.Fatalf("%+v was read back as %+v, %v", rec, again, err)
				}
				var p patch
				for _, d := range rec.deltas {
					p.set(d.path, d.after)
				}
				now := p.apply(&node{Type: Dir})
				newPlanner([]record{rec}, since(0), now, newCatalog("")).plan()
			}
			entries, err := decodeListing(payload)
			for _, e := range entries {
				if err == nil && (e.name == ".." || strings.Contains(e.name, "/")) {
					t.Fatalf("accepted the name %q", e.name)
				}
			}
		}
		entries, _ := readTable(bytes.NewReader(data), int64(len(data)))
		for _, e := range entries {
			content, err := io.ReadAll(newCatalog(t.TempDir()).reader(bytes.NewReader(data), e))
			if err == nil && blake3.Sum256(content) != e.hash {
				t.Fatal("accepted content that does not match its hash")
			}
		}
	})
}
