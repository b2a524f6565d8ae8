"""Times PyTorch on the jobs of lessons 03 and 05, and prints the medians in ms as JSON."""

import json
import statistics
from collections.abc import Callable

import torch

SIDE = 8192
HEAT_STEPS = 96


def median_ms(job: Callable[[torch.Tensor], torch.Tensor]) -> float:
    """As `buglab bench` does: two warm-ups, then fresh data, timed by events."""
    times = []
    started, stopped = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    for _ in range(2 + 15):
        field = torch.rand(SIDE, SIDE, device="cuda")
        torch.cuda.synchronize()
        started.record()
        job(field)
        stopped.record()
        torch.cuda.synchronize()
        times.append(started.elapsed_time(stopped))
    return statistics.median(times[2:])


@torch.compile
def heat_step(u: torch.Tensor) -> torch.Tensor:
    around = u.roll(1, 0) + u.roll(-1, 0) + u.roll(1, 1) + u.roll(-1, 1)
    return u + 0.25 * (around - 4 * u)


def heat(u: torch.Tensor) -> torch.Tensor:
    for _ in range(HEAT_STEPS):
        u = heat_step(u)
    return u


def poisson_factors() -> torch.Tensor:
    kx = 2 * torch.pi * torch.fft.rfftfreq(SIDE, 1 / SIDE, device="cuda")
    ky = 2 * torch.pi * torch.fft.fftfreq(SIDE, 1 / SIDE, device="cuda")
    factors = -1 / (kx[None, :] ** 2 + ky[:, None] ** 2)
    factors[0, 0] = 0
    return factors


def main() -> None:
    factors = poisson_factors()
    print(json.dumps({
        "torch.compile": median_ms(heat),
        "torch.fft": median_ms(lambda f: torch.fft.irfft2(torch.fft.rfft2(f) * factors)),
    }))


if __name__ == "__main__":
    main()
