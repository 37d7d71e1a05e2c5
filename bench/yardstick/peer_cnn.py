"""The neural peer: a small convolutional network trained from scratch, with augmentation."""

from __future__ import annotations

import numpy as np
import scipy.signal
import torch
from torch import nn
from torch.nn import functional

from layout import Task
from peers import Scorer, log_mel, standardised, stretched

STEPS, BATCH, LENGTH = 1200, 32, 48


class Residual(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.main = nn.Sequential(
            nn.Conv1d(inputs, outputs, 7, 2, 3, bias=False), nn.BatchNorm1d(outputs), nn.ReLU(),
            nn.Conv1d(outputs, outputs, 7, 1, 3, bias=False), nn.BatchNorm1d(outputs),
        )  # fmt: skip
        self.skip = nn.Sequential(nn.Conv1d(inputs, outputs, 1, 2, bias=False), nn.BatchNorm1d(outputs))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return functional.relu(self.main(x) + self.skip(x))


def temporal_network(channels: int, classes: int) -> nn.Module:
    blocks = [Residual(32, 40), Residual(40, 48), Residual(48, 72)]
    head = [nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Dropout(0.2), nn.Linear(72, classes)]
    return nn.Sequential(nn.BatchNorm1d(channels), nn.Conv1d(channels, 32, 3, padding=1), *blocks, *head)


def image_network(shape: tuple[int, ...], classes: int) -> nn.Module:
    layers: list[nn.Module] = []
    for inputs, outputs in ((1, 16), (16, 32), (32, 64)):
        stride = 2 if inputs == 1 and shape[0] > 28 else 1
        layers += [nn.Conv2d(inputs, outputs, 5 if inputs == 1 else 3, stride, 2, bias=False)]
        layers += [nn.BatchNorm2d(outputs), nn.ReLU(), nn.MaxPool2d(2)]
    return nn.Sequential(*layers, nn.Flatten(), nn.LazyLinear(128), nn.ReLU(), nn.Dropout(0.3), nn.Linear(128, classes))


def disturbed(samples: np.ndarray, rate: int, rng: np.random.Generator) -> tuple[np.ndarray, int]:
    """Another speed, microphone and background noise."""
    samples = np.interp(np.arange(0, len(samples) - 1, rng.uniform(0.87, 1.15)), np.arange(len(samples)), samples)
    samples = scipy.signal.lfilter([1, *rng.uniform(-0.4, 0.4, 3)], [1], samples)
    if rng.random() < 0.7:
        level = np.convolve(samples**2, np.ones(rate // 5) / (rate // 5))[:: rate // 50].max()
        noise = scipy.signal.lfilter([1], [1, -rng.uniform(0, 0.98)], rng.standard_normal(len(samples)))
        samples = samples + noise * np.sqrt(level / noise.var() / 10 ** (rng.uniform(5, 35) / 10))
    return samples.astype(np.float32), rate


def warp_time(batch: torch.Tensor) -> torch.Tensor:
    theta = torch.eye(2, 3).repeat(len(batch), 1, 1)
    theta[:, 0, ::2] += (torch.rand(len(batch), 2) - 0.5) * 0.25
    grid = functional.affine_grid(theta, [len(batch), 1, 1, batch.shape[2]], align_corners=False)
    warped = functional.grid_sample(batch[:, :, None], grid, padding_mode="border", align_corners=False)[:, :, 0]
    return warped * (1 + 0.1 * torch.randn(len(batch), batch.shape[1], 1))


def warp_image(batch: torch.Tensor) -> torch.Tensor:
    theta = torch.eye(2, 3) + (torch.rand(len(batch), 2, 3) - 0.5) * torch.tensor([[0.3, 0.4, 0.2], [0.3, 0.3, 0.2]])
    grid = functional.affine_grid(theta, list(batch.shape), align_corners=False)
    bend = functional.interpolate(0.05 * torch.randn(len(batch), 2, 4, 4), batch.shape[2:], mode="bicubic")
    return functional.grid_sample(batch, grid + bend.permute(0, 2, 3, 1), align_corners=False)


def fit(task: Task, items: list, y: np.ndarray) -> Scorer:
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    classes = int(y.max()) + 1
    if task.kind == "speech":
        copies = max(6, 1500 // len(items))
        items, y = (
            items + [disturbed(samples, rate, rng) for _ in range(copies) for samples, rate in items],
            np.tile(y, copies + 1),
        )

        def arrays(new: list) -> list[np.ndarray]:
            return [stretched(log_mel(*item).T / 20 + 1.5, LENGTH) for item in new]

    elif task.kind == "series":
        _, prepare = standardised(task, items)

        def arrays(new: list) -> list[np.ndarray]:
            return [stretched(frames, 2 * LENGTH) for frames in prepare(new)]

    else:

        def arrays(new: list) -> list[np.ndarray]:
            return [image[None] for image in new]

    x, targets = torch.tensor(np.array(arrays(items))), torch.tensor(y)
    is_image = task.kind == "ink"
    network = image_network(x.shape[2:], classes) if is_image else temporal_network(x.shape[1], classes)
    network(x[:2])
    steps = max(STEPS, 20 * len(x) // BATCH) if is_image else STEPS
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    for _ in range(steps):
        pick = torch.randint(len(x), (BATCH,))
        batch = (warp_image if is_image else warp_time)(x[pick])
        optimiser.zero_grad()
        functional.cross_entropy(network(batch), targets[pick], label_smoothing=0.1).backward()
        optimiser.step()
        schedule.step()
    network.eval()

    def score(new: list) -> np.ndarray:
        with torch.no_grad():
            batches = torch.tensor(np.array(arrays(new))).split(256)
            return torch.cat([network(batch) for batch in batches]).log_softmax(dim=1).numpy()

    return score
