"""Tell copies and near copies of a function from its tokens, whatever it is called."""

from collections import defaultdict
from hashlib import blake2b, shake_128
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codegloss.model.gloss.features import OWN_NAME, Features

NEAR = 0.7  # the share of token trigrams that two functions have in common (Jaccard)
_HASHES, _BANDS = 64, 16
_FACTORS = np.frombuffer(shake_128(b"minhash").digest(8 * _HASHES), "<u8") | np.uint64(1)


class Fingerprint(NamedTuple):
    digest: bytes
    minima: NDArray[np.uint32]  # MinHash: two agree at a place with the chance of their Jaccard

    @property
    def bands(self) -> list[bytes]:
        data, size = self.minima.tobytes(), self.minima.nbytes // _BANDS
        return [data[start : start + size] for start in range(0, len(data), size)]


def fingerprint_of(features: Features) -> Fingerprint:
    code = slice(features.context_length, None)
    tokens = features.tokens[code][features.flags[code] & OWN_NAME == 0]
    ids = np.concatenate([[1], tokens, [1, 1]]).astype(np.uint64)
    mixed = (ids[:-2] << 32 | ids[1:-1] << 16 | ids[2:]) * _FACTORS[0]
    minima = ((mixed ^ mixed >> 29)[:, None] * _FACTORS).min(0) >> 32
    return Fingerprint(blake2b(tokens.tobytes(), digest_size=8).digest(), minima.astype(np.uint32))


class NearCopies:
    """Finds similar functions by the bands of hashes that they share, without trying every pair."""

    def __init__(self) -> None:
        self._by_band: dict[bytes, list[NDArray[np.uint32]]] = defaultdict(list)

    def add(self, fingerprint: Fingerprint) -> None:
        for band in fingerprint.bands:
            self._by_band[band].append(fingerprint.minima)

    def __contains__(self, fingerprint: Fingerprint) -> bool:
        others = [other for band in fingerprint.bands for other in self._by_band.get(band, ())]
        return bool(others and (np.array(others) == fingerprint.minima).mean(1).max() >= NEAR)
