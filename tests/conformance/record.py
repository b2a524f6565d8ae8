#!/usr/bin/python3
"""Records what a real GPU does with the conformance programs. Needs nvcc, ncu and a device."""

import argparse
import csv
import json
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAMS = sorted((HERE / "programs").glob("*.cu"))
PATTERNS = HERE / "access_patterns.cu"
RECORDED = HERE / "recorded"
FORMAT_VERSION = 1

# Each of the simulator's counts, and the Nsight Compute counter for its loads and its stores.
COUNTERS = {
    "global_requests": "l1tex__t_requests_pipe_lsu_mem_global_op_{}.sum",
    "global_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_{}.sum",
    "shared_requests": "smsp__inst_executed_op_shared_{}_pred_on_any.sum",
    "bank_conflicts": "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_{}.sum",
}
COUNT_OF_METRIC = {metric.format(operation): count for count, metric in COUNTERS.items()
                   for operation in ("ld", "st")}


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True,
                          timeout=300, check=True).stdout


def build(source: Path, folder: Path) -> Path:
    libraries = set(re.findall(r"#include <(cublas|cufft|curand)", source.read_text()))
    program = folder / source.stem
    flags = " ".join(re.findall(r"^// nvcc: (.*)", source.read_text(), re.MULTILINE)).split()
    output_of("nvcc", "-arch=native", *flags, source, "-o", program, *(f"-l{name}" for name in libraries))
    return program


def run_programs(sources: list[Path]) -> dict[str, str]:
    """Gives each program's standard output by its name."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        programs = list(pool.map(lambda source: build(source, Path(folder)), sources))
        return {program.name: output_of(program) for program in programs}


def count_events() -> dict[str, dict[str, int]]:
    """Gives each access pattern's counts by its kernel's name."""
    with tempfile.TemporaryDirectory() as folder:
        report = output_of("ncu", "--clock-control", "none", "--csv", "--print-units", "base",
                           "--metrics", ",".join(COUNT_OF_METRIC), build(PATTERNS, Path(folder)))
    kernels: dict[str, dict[str, int]] = {}
    for row in csv.DictReader(line for line in report.splitlines() if line.startswith('"')):
        counts = kernels.setdefault(row["Kernel Name"].split("(")[0], dict.fromkeys(COUNTERS, 0))
        counts[COUNT_OF_METRIC[row["Metric Name"]]] += int(row["Metric Value"].replace(",", ""))
    return kernels


def describe_machine() -> dict[str, str]:
    card, driver = output_of("nvidia-smi", "--id=0", "--query-gpu=name,driver_version",
                             "--format=csv,noheader").strip().split(", ")
    return {"card": card, "driver": driver,
            "nvcc": re.findall(r"V([\d.]+)", output_of("nvcc", "--version"))[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=RECORDED)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, output in run_programs(PROGRAMS).items():
        (folder / f"{name}.txt").write_text(output)
    summary = {"version": FORMAT_VERSION, **describe_machine(), "kernels": count_events()}
    (folder / "gpu.json").write_text(json.dumps(summary, indent=1) + "\n")


if __name__ == "__main__":
    main()
