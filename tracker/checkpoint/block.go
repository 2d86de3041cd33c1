package checkpoint

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress"
	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/blake3"
)

// Content is stored in blocks, so a file of any size passes through little memory.
const (
	blockSize   = 1 << 20
	blockHeader = 4
	blockZstd   = 1 << 31 // Set in the header of a compressed block.
	sampleSize  = 16 << 10
)

// compressor holds what is costly to make for each file.
type compressor struct {
	zstd *zstd.Encoder
	buffers
}

// The pools let the collector take the buffers back when the app is idle. The
// options are constants, so the constructors cannot fail.
var (
	compressors = sync.Pool{New: func() any {
		z, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
			zstd.WithEncoderCRC(false), zstd.WithWindowSize(blockSize), zstd.WithLowerEncoderMem(true))
		return &compressor{zstd: z}
	}}
	decompressors = sync.Pool{New: func() any {
		z, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(blockSize))
		return z
	}}
)

func sized(buf []byte, n int) []byte { return slices.Grow(buf[:0], n)[:n] }

// encode returns the header and the body of the block that holds data.
func (c *compressor) encode(data []byte) (header, body []byte) {
	body, flag := data, uint32(0)
	if worthCompressing(data) {
		c.out = c.zstd.EncodeAll(data, c.out[:0])
		if len(c.out) < len(data)-len(data)/16 {
			body, flag = c.out, blockZstd
		}
	}
	return binary.LittleEndian.AppendUint32(nil, uint32(len(body))|flag), body
}

// worthCompressing passes over photos, video and archives after a look at their middle.
func worthCompressing(data []byte) bool {
	if len(data) < 4*sampleSize {
		return len(data) > 128
	}
	return compress.Estimate(data[len(data)/2:][:sampleSize]) > 0.05
}

// objectReader decodes the blocks of one object and checks them against its hash.
type objectReader struct {
	stored  io.Reader
	left    int64
	want    Hash
	sum     *blake3.Hasher
	damaged func() // Called when the object turns out to be damaged.
	bare    bool   // Set for a clone, which has no blocks.
	// part reads another object. It is nil for one too small to be a list, as every part is.
	part func(Hash, int64, *buffers) ([]byte, error)

	*buffers
	ready []byte
	err   error
}

type buffers struct{ in, out []byte }

func (r *objectReader) Read(p []byte) (int, error) {
	for len(r.ready) == 0 {
		if r.err != nil {
			return 0, r.err
		}
		if r.ready, r.err = r.next(); errors.Is(r.err, ErrDamaged) {
			r.damaged()
		}
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}

// next returns the next block. The last one comes with io.EOF, and only if the
// whole object is sound, so a reader that stops at the known size is safe too.
func (r *objectReader) next() (block []byte, err error) {
	if r.left > 0 {
		if block, err = r.decode(); err != nil {
			return nil, err
		}
		_, _ = r.sum.Write(block)
		if r.left -= int64(len(block)); r.left > 0 {
			return block, nil
		}
	}
	if r.left < 0 || Hash(r.sum.Sum(nil)) != r.want {
		return nil, ErrDamaged
	}
	return block, io.EOF
}

func (r *objectReader) decode() ([]byte, error) {
	if r.bare {
		err := r.fill(int(min(r.left, blockSize)))
		return r.in, err
	}
	if err := r.fill(blockHeader); err != nil {
		return nil, err
	}
	if [blockHeader]byte(r.in) == partHeader && r.part != nil {
		if err := r.fill(len(Hash{})); err != nil {
			return nil, err
		}
		return r.part(Hash(r.in), min(r.left, blockSize), r.buffers)
	}
	header := binary.LittleEndian.Uint32(r.in)
	if header&^blockZstd > blockSize {
		return nil, ErrDamaged
	}
	if err := r.fill(int(header &^ blockZstd)); err != nil || header&blockZstd == 0 {
		return r.in, err
	}
	z := decompressors.Get().(*zstd.Decoder)
	defer decompressors.Put(z)
	var err error
	if r.out, err = z.DecodeAll(r.in, r.out[:0]); err != nil {
		return nil, ErrDamaged
	}
	return r.out, nil
}

func (r *objectReader) fill(n int) error {
	r.in = sized(r.in, n)
	_, err := io.ReadFull(r.stored, r.in)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrDamaged
	}
	return err
}
