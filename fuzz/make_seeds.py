"""Writes a first corpus for each fuzzer: make_seeds.py HYMM FOLDER."""

import math
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

TABLES = [
    "time,x,y\n0,0.5,1\n0.1,,2\n0.25,NaN,3\n0.3,1e3,4\n",
    "\ufeffTitle\r\nRate;50\r\nx;y\r\n(g);(g)\r\n1.000,5;\u22122\r\n۳٫۵;4\r\n",
    "# x y\n0 1 2\n1 2 3\n# pause\n2 3 5\n3 1 1\n4 0 true\n",
    'id,label,group,t,x\n1,"a,""b""",s,0,1\n,,,1,2\n2,c,s,0,3\n2,c,s,1,4\n',
    "trial\tlabel\tdate\tx\n1\ta\t2024-03-01T10:00:00.5+03:30\t1\n1\ta\t3/1/2024 2:00:01 PM\t2\n",
    '"x","y"\n"1",5,6\n"2",7,8\n"3",9,1\n',
    "z\n-11,25\n3\n",
    'path,label,group\na\\b.wav,yes,s1\n"c\nd.wav",no,\n',
]
TS_FILES = [
    "# About\n@problemName A\n@classLabel true a b\n@data\n1,?,3:4,5,6:a\n7,NaN:8,NaN:b\n",
    "@timeStamps true\n@targetLabel true\n@data\n(0,1),(2,2),(2007-01-01 00:00:02,3):0.5\n",
]


def wav(samples: bytes, tag: int = 1, channels: int = 1, bits: int = 16) -> bytes:
    frame = channels * bits // 8
    form = struct.pack("<IHHIIHH", 16, tag, channels, 8000, 8000 * frame, frame, bits)
    return b"RIFF\0\0\0\0WAVEfmt " + form + b"data" + struct.pack("<I", len(samples)) + samples


def chirp(kind: int, take: int) -> bytes:
    pitch = (1 + kind) * (1e-4 + take * 4e-6)
    levels = [9000 * math.sin(pitch * i * i) * (400 < i < 2000) for i in range(2400)]
    return wav(struct.pack("<2400h", *map(int, levels)))


def stroke(kind: int, take: int) -> bytes:
    def is_ink(x: int, y: int) -> bool:
        return 3 < y < 17 + take and (abs(x - y) < 2 or x == 4 + 7 * kind)

    return b"P5\n24 24\n255\n" + bytes(255 * (not is_ink(i % 24, i // 24)) for i in range(576))


def gesture(kind: int, take: int) -> bytes:
    steps = [0.1 * i * (1 + kind) for i in range(18 + take)]
    return ("x,y\n" + "".join(f"{math.sin(t):.3f},{math.cos(2 * t):.3f}\n" for t in steps)).encode()


EXAMPLE_OF: dict[str, Callable[[int, int], bytes]] = {
    "speech": chirp,
    "character": stroke,
    "signature": stroke,
    "series": gesture,
    "pen": gesture,
}


def write_all(folder: Path, contents: list[bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, content in enumerate(contents):
        (folder / str(number)).write_bytes(content)


def train_models(hymm: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, example in EXAMPLE_OF.items():
        with tempfile.TemporaryDirectory() as data:
            for kind in range(3):
                write_all(Path(data, str(kind)), [example(kind, take) for take in range(4)])
            for method in ["auto", "hmm", "segment-svm", "committee"]:
                options = ["--input", name, "--method", method, "-o", f"{folder}/{name}-{method}"]
                subprocess.run([hymm, "train", data, *options], check=True, capture_output=True)


def main() -> None:
    hymm, corpus = sys.argv[1], Path(sys.argv[2])
    write_all(corpus / "table", [text.encode() for text in TABLES] + [TABLES[0].encode("utf-16")])
    write_all(corpus / "ts", [text.encode() for text in TS_FILES])
    samples = bytes(range(96))
    write_all(corpus / "wav", [wav(samples), wav(samples, 1, 2, 24), wav(samples, 3, 1, 32)])
    train_models(hymm, corpus / "model")


if __name__ == "__main__":
    main()
