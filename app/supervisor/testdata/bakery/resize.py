"""Make smaller copies of unfiltered RGB pictures, in a folder named web."""
import pathlib
import struct
import sys
import zlib


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


folder, wanted = pathlib.Path(sys.argv[1]), int(sys.argv[3])
(folder / "web").mkdir(exist_ok=True)
for photo in sorted(folder.glob("*.png")):
    data, at, packed = photo.read_bytes(), 8, b""
    width, height = struct.unpack(">II", data[16:24])
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at:at + 8])
        packed += data[at + 8:at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    pixels, step, stride = zlib.decompress(packed), width // wanted, 3 * width + 1
    rows = [pixels[y * stride + 1:(y + 1) * stride] for y in range(0, height, step)]
    small = b"".join(b"\0" + b"".join(row[x:x + 3] for x in range(0, 3 * width, 3 * step)) for row in rows)
    header = struct.pack(">II", wanted, len(rows)) + data[24:29]
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(small)) + chunk(b"IEND", b"")
    (folder / "web" / photo.name).write_bytes(data[:8] + body)
    print("Shrank", photo.name)
