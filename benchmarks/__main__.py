"""Run every benchmark, each in a process of its own. Options, such as --data, are passed on."""

import subprocess
import sys

BENCHMARKS = (
    "values",
    "confidence",
    "knockout",
    "audit",
    "acting",
    "phrases",
    "languages",
    "parallel",
    "seeds",
    "learning",
    "review",
    "fixes",
    "poveda",
    "xiao",
    "speed",
    "scale",
)

if __name__ == "__main__":
    for name in BENCHMARKS:
        print(f"\n## {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *sys.argv[1:]], check=True)
