package checkpoint

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
)

// A frame starts with the length of its payload, a checksum of that length, and
// a checksum of the payload. The first checksum tells a damaged length from a
// frame that was cut short.
const frameHeader = 12

func checksum(data []byte) uint32 { return crc32.ChecksumIEEE(data) }

func appendFrame(dst, payload []byte) []byte {
	dst = binary.LittleEndian.AppendUint32(dst, uint32(len(payload)))
	dst = binary.LittleEndian.AppendUint32(dst, checksum(dst[len(dst)-4:]))
	dst = binary.LittleEndian.AppendUint32(dst, checksum(payload))
	return append(dst, payload...)
}

// cutFrame returns the payload of the frame that data starts with. If there is
// no sound frame, short says whether data is only the beginning of one.
func cutFrame(data []byte) (payload []byte, ok, short bool) {
	if len(data) < frameHeader {
		return nil, false, true
	}
	length := binary.LittleEndian.Uint32(data)
	if binary.LittleEndian.Uint32(data[4:]) != checksum(data[:4]) {
		return nil, false, false
	}
	if int64(length) > int64(len(data)-frameHeader) {
		return nil, false, true
	}
	payload = data[frameHeader:][:length]
	return payload, binary.LittleEndian.Uint32(data[8:]) == checksum(payload), false
}

// splitFrames returns the payloads of all sound frames, and where the last of
// them ends. The tail that a crash leaves is not damage: it is cut short, or it
// holds the zeros of a block that never reached the disk.
func splitFrames(data []byte) (payloads [][]byte, end int, damaged bool) {
	for at := 0; at < len(data); {
		payload, ok, short := cutFrame(data[at:])
		switch {
		case ok:
			damaged = damaged || at > end
			payloads = append(payloads, payload)
			at += frameHeader + len(payload)
			end = at
		case short && at == end:
			return payloads, end, damaged
		default:
			at++
		}
	}
	tail := data[end:]
	return payloads, end, damaged || len(tail) > 0 && !bytes.Contains(tail, make([]byte, frameHeader))
}

// writeFramed replaces path with a file of one frame.
func writeFramed(path, magic string, payload []byte) error {
	return writeFile(path, appendFrame([]byte(magic), payload))
}

// readFramed reads what writeFramed wrote.
func readFramed(path, magic string) (*decoder, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	data, known := bytes.CutPrefix(data, []byte(magic))
	payload, ok, _ := cutFrame(data)
	if !known || !ok {
		return nil, ErrDamaged
	}
	return &decoder{buf: payload}, nil
}
