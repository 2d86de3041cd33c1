package checkpoint

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"
)

const (
	journalMagic  = "TMJRNL1\n"
	journalSuffix = ".journal"
	journalHeader = len(journalMagic) + 16
)

// ledger is a journal's file and the records read from it so far. The file only
// grows, until it is dropped and replaced by one with another header.
type ledger struct {
	path    string
	header  string
	end     int64
	records []record
	skims   bool // Whether the records are read without their deltas.
}

// catchUp reads what has been added to the file. It needs no lock, since it
// takes a half-written record for a torn one and reads it the next time. With
// ErrDamaged it has still read every record that is sound.
func (l *ledger) catchUp() error {
	f, err := os.Open(l.path)
	if errors.Is(err, fs.ErrNotExist) {
		*l = ledger{path: l.path, skims: l.skims}
		return nil
	} else if err != nil {
		return err
	}
	defer done(f)
	header, err := io.ReadAll(io.LimitReader(f, int64(journalHeader)))
	if err != nil {
		return err
	}
	if string(header) != l.header {
		*l = ledger{path: l.path, skims: l.skims, header: string(header), end: int64(len(header))}
	}
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	data := make([]byte, max(size-l.end, 0))
	n, err := f.ReadAt(data, l.end)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	payloads, end, damaged := splitFrames(data[:n])
	for _, payload := range payloads {
		if r, err := decodeRecord(payload, l.skims); err != nil {
			damaged = true
		} else {
			l.records = append(l.records, r)
		}
	}
	if l.end += int64(end); damaged || len(header) < journalHeader || !strings.HasPrefix(l.header, journalMagic) {
		l.header = "damaged" // So that the next call reads it all again, and finds the same.
		return fmt.Errorf("%s: %w", l.path, ErrDamaged)
	}
	return nil
}

// add appends records durably. The caller holds the job's lock and has caught up.
func (l *ledger) add(records ...record) error {
	var data []byte
	for i := range records {
		records[i].time = time.Now().Unix()
		data = appendFrame(data, records[i].encode())
	}
	if l.header == "" {
		header := (journalMagic + rand.Text())[:journalHeader]
		if err := writeFile(l.path, append([]byte(header), data...)); err != nil {
			return err
		}
		l.header, l.end = header, int64(journalHeader)
	} else if err := writeTail(l.path, l.end, data); err != nil {
		return err
	}
	l.end += int64(len(data))
	l.records = append(l.records, records...)
	return nil
}

// writeTail replaces whatever follows end, which is nothing or a torn record.
func writeTail(path string, end int64, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err = f.Truncate(end); err == nil {
		_, err = f.WriteAt(data, end)
	}
	if err == nil {
		err = f.Sync()
	}
	if err != nil {
		err = errors.Join(err, f.Truncate(end))
	}
	return errors.Join(err, f.Close())
}

// summary is what the records of a journal add up to.
type summary struct {
	folder   string
	time     int64 // Of the last capture.
	baseline int   // The place of the last baseline among the records, or -1.
	released bool  // Whether the baseline's content may be gone.
	dropped  int   // The steps up to this one are gone.
	steps    int   // The last number given out.
}

func summarize(records []record) summary {
	s := summary{baseline: -1}
	for i, r := range records {
		s.steps = max(s.steps, r.number)
		switch r.kind {
		case recordBaseline:
			s.baseline, s.released = i, false
			s.folder, s.time = r.folder, r.time
		case recordStep:
			s.folder, s.time = r.folder, r.time
		case recordRelease:
			s.released = true
		case recordDropped:
			s.dropped = r.number
		}
	}
	return s
}
