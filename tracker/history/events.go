package history

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"tickmark/tracker"
)

// packSize is roughly how many bytes of events share a packed row.
const packSize = 128 << 10

const (
	ofJob     = ` job = (SELECT number FROM jobs WHERE id = ?) `
	nextEvent = `SELECT coalesce((SELECT first + count FROM events WHERE` + ofJob + `ORDER BY first DESC LIMIT 1), 0)`
)

var errMissing = fmt.Errorf("%w: some events are missing", ErrDamaged)

func newPacker() *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(packSize))
	return encoder
}

var (
	packer   = sync.OnceValue(newPacker)
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(1<<30))
		return decoder
	})
	buffers = sync.Pool{New: func() any { return new([]byte) }}
)

// rowRecords bounds a new row, since SQLite keeps hold of the memory that a large one took.
const rowRecords = 128

// Append stores a job's summary and its next records, all or nothing.
func (s *Store) Append(job Summary, records []tracker.Record) error {
	return s.write(func(tx *sql.Tx) error {
		var number int64
		err := tx.QueryRow(`
			INSERT INTO jobs (id, title, folder, updated, outcome, done, total, partly_undone, wants, resets, carries_on)
			VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
			ON CONFLICT (id) DO UPDATE SET title = ?2, folder = ?3, updated = ?4, outcome = ?5, done = ?6, total = ?7, partly_undone = ?8,
				wants = ?9, resets = ?10, carries_on = ?11
			RETURNING number`,
			job.ID, job.Title, job.Folder, job.Updated, job.Outcome, job.Done, job.Total, job.PartlyUndone, job.Wants.What, job.Wants.Resets, job.Wants.CarriesOn).Scan(&number)
		if err != nil {
			return err
		}
		for row := range slices.Chunk(records, rowRecords) {
			data, packed, err := encodeRow(row)
			if err == nil {
				_, err = tx.Exec(`INSERT INTO events VALUES (?, (`+nextEvent+`), ?, ?, ?)`, number, job.ID, len(row), packed, data)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Count returns how many records a job has.
func (s *Store) Count(id string) (count int, err error) {
	err = s.reads.QueryRow(nextEvent, id).Scan(&count)
	return count, explain(err)
}

// chunk is a row of the events table.
type chunk struct {
	first, count int
	packed       bool
	data         []byte
}

// absorb adds the row that follows to one that is not packed, if there is room.
func (c *chunk) absorb(next chunk) bool {
	if c.count == 0 || c.packed || next.packed || len(c.data) >= packSize || c.first+c.count != next.first {
		return false
	}
	c.data, c.count = append(c.data, next.data...), c.count+next.count
	return true
}

func (c *chunk) records(outputs bool) ([]tracker.Record, error) {
	lines := c.data
	if c.packed {
		buffer := buffers.Get().(*[]byte)
		defer buffers.Put(buffer)
		var err error
		if lines, err = unpacker().DecodeAll(c.data, (*buffer)[:0]); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		if cap(lines) <= largeRow {
			*buffer = lines
		}
	}
	records, err := decodeLines(lines, outputs)
	if err == nil && len(records) != c.count {
		return nil, errMissing
	}
	return records, err
}

// eachChunk reads a job's rows in order, with small neighbours joined.
func (s *Store) eachChunk(id, condition string, each func(chunk)) error {
	var joined chunk
	err := eachRow(s.reads, func(rows *sql.Rows) error {
		var next chunk
		err := rows.Scan(&next.first, &next.count, &next.packed, (*sql.RawBytes)(&next.data))
		if err == nil && !joined.absorb(next) {
			if joined.count > 0 {
				each(joined)
			}
			// The row's bytes are only lent.
			joined = next
			if joined.data = slices.Clone(next.data); !next.packed {
				joined.data = slices.Grow(joined.data, packSize)
			}
		}
		return err
	}, `SELECT first, count, packed, data FROM events WHERE`+ofJob+condition+` ORDER BY first`, id)
	if err == nil && joined.count > 0 {
		each(joined)
	}
	return err
}

// Pack rewrites the many small rows of a live job as a few compressed ones.
func (s *Store) Pack(id string) error {
	var packed []chunk
	err := s.eachChunk(id, `AND NOT packed`, func(c chunk) {
		c.data = packer().EncodeAll(c.data, nil)
		packed = append(packed, c)
	})
	// A transaction for each row keeps other jobs from waiting on a long one.
	for i := 0; i < len(packed) && err == nil; i++ {
		c := packed[i]
		err = s.write(func(tx *sql.Tx) error {
			const rows = ` FROM events WHERE` + ofJob + `AND first BETWEEN ? AND ? AND NOT packed`
			var count int
			err := tx.QueryRow(`SELECT coalesce(sum(count), 0)`+rows, id, c.first, c.first+c.count-1).Scan(&count)
			if err != nil || count != c.count {
				return err // Someone else has packed some of them meanwhile.
			}
			if _, err := tx.Exec(`DELETE`+rows, id, c.first, c.first+c.count-1); err != nil {
				return err
			}
			_, err = tx.Exec(`INSERT INTO events SELECT number, ?, ?, 1, ? FROM jobs WHERE id = ?`, c.first, c.count, c.data, id)
			return err
		})
	}
	// The pages that this went through will not be wanted again.
	_, shrunk := s.reads.Exec(`PRAGMA shrink_memory`)
	return errors.Join(err, shrunk, s.exec(`PRAGMA shrink_memory`))
}
