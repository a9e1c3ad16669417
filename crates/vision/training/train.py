"""Trains the network that classes a cell: train.py SAMPLES EPOCHS WEIGHTS."""

import sys
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

SIDE = 32
# The inputs of a sample, then its labels, as `write_samples` lays them out.
INPUTS = SIDE * SIDE + 2
LABELS = 4
# The outputs: content, tens, trim and height. The rest fill the last layer up to whole vectors.
HEADS = [40, 11, 4, 1, 8]
# Kernel, stride, padding and channels. They are written to the file, so only this lists them.
HIDDEN = [
    (4, 2, 1, 32),
    (3, 2, 1, 32),
    (3, 1, 1, 32),
    (3, 2, 1, 64),
    (3, 1, 1, 64),
    (4, 1, 0, 128),
]
BATCH = 256


def network() -> nn.Sequential:
    layers: list[nn.Module] = []
    before = 3
    for kernel, stride, padding, channels in HIDDEN:
        convolution = nn.Conv2d(before, channels, kernel, stride, padding, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return nn.Sequential(*layers, nn.Conv2d(before, sum(HEADS), 1))


def inputs(samples: Tensor) -> Tensor:
    """The ink of each patch, and its two strengths as two more channels."""
    ink = samples[:, : SIDE * SIDE].view(-1, SIDE, SIDE, 1)
    strengths = samples[:, None, None, SIDE * SIDE : INPUTS].expand(-1, SIDE, SIDE, 2)
    return (torch.cat([ink, strengths], 3) / 64).permute(0, 3, 1, 2)


def losses(model: nn.Module, samples: Tensor) -> Tensor:
    content, tens, trim, height, _ = model(inputs(samples)).flatten(1).split(HEADS, 1)
    labels = samples[:, INPUTS:].view(torch.uint8).long()
    heights = labels[:, 3] / 100
    return torch.stack(
        [
            cross_entropy(content, labels[:, 0]),
            0.5 * cross_entropy(tens, labels[:, 1]),
            0.5 * cross_entropy(trim, labels[:, 2]),
            ((height[:, 0] - heights).abs() * (heights > 0)).mean(),
        ]
    )


def train(model: nn.Module, samples: Tensor, epochs: int) -> None:
    batches = len(samples) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, epochs * batches, pct_start=0.05, anneal_strategy="linear"
    )
    recent = torch.zeros(LABELS)
    for epoch in range(epochs):
        order = torch.randperm(len(samples))[: batches * BATCH].view(batches, BATCH)
        for step, batch in enumerate(order):
            loss = losses(model, samples[batch])
            optimiser.zero_grad()
            torch.autograd.backward(loss.sum())
            optimiser.step()
            schedule.step()
            recent.lerp_(loss.detach(), 0.01)
            if step % 500 == 0:
                print(f"epoch {epoch}, batch {step} of {batches}: {recent}", flush=True)


def export(model: nn.Sequential) -> bytes:
    """Each layer as its five sizes, its biases and its weights, all of them bfloat16."""
    convolutions = [layer for layer in model.eval() if isinstance(layer, nn.Conv2d)]
    norms = [layer for layer in model if isinstance(layer, nn.BatchNorm2d)]
    fused = map(nn.utils.fuse_conv_bn_eval, convolutions, norms)
    parts = []
    for layer in [*fused, convolutions[-1]]:
        sizes = [layer.kernel_size[0], layer.stride[0], layer.padding[0]]
        sizes += [layer.in_channels, layer.out_channels]
        weights = layer.weight.permute(2, 3, 1, 0).flatten()
        parts += [torch.tensor(sizes).float(), layer.bias, weights]
    return bytes(torch.cat(parts).detach().bfloat16().view(torch.uint8).tolist())


def main() -> None:
    source, epochs, target = sys.argv[1:]
    torch.manual_seed(1)
    # With more threads the sums are taken in another order, and the weights differ.
    torch.set_num_threads(1)
    size = Path(source).stat().st_size
    samples = torch.from_file(source, size=size, dtype=torch.int8)
    model = network().to(memory_format=torch.channels_last)
    train(model, samples.view(-1, INPUTS + LABELS), int(epochs))
    Path(target).write_bytes(export(model))


if __name__ == "__main__":
    main()
