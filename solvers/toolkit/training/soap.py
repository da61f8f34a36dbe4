"""SOAP (Vyas and others, 2024): Adam, in the eigenbasis of the gradient's two covariances."""

import numpy as np

from tenfold.toolkit.training.arrays import Matrix

_MOMENTUM = 0.9
_MEMORY = 0.99
_STEPS_PER_COVARIANCE = 4
_STEPS_PER_BASIS = 80
# Keeps weights that no input excites from wandering, as a share of the typical gradient.
_DAMPING = 0.003


class Soap:
    """Improves one matrix in place."""

    def __init__(self, matrix: Matrix, weight_decay: float) -> None:
        self._matrix = matrix
        self._weight_decay = weight_decay
        self._steps = 0
        self._mean = np.zeros_like(matrix)
        self._square = np.zeros_like(matrix)
        self._covariances = [np.zeros((size, size), np.float32) for size in matrix.shape]
        self._bases = [np.eye(size, dtype=np.float32) for size in matrix.shape]

    def step(self, gradient: Matrix, rate: float) -> None:
        young = self._steps < _STEPS_PER_BASIS
        if young or self._steps % _STEPS_PER_COVARIANCE == 0:
            for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
                covariance *= 0.98
                covariance += side @ side.T
        if self._steps % (10 if young else _STEPS_PER_BASIS) == 0:
            self._change_bases()
        self._steps += 1
        rows, columns = self._bases
        rotated = rows.T @ gradient @ columns
        self._mean += (1 - _MOMENTUM) * (rotated - self._mean)
        self._square += max(1 - _MEMORY, 1 / self._steps) * (rotated * rotated - self._square)
        spread = np.sqrt(self._square)
        spread += _DAMPING * float(np.sqrt(self._square.mean())) + 1e-12
        rate *= min(1, self._steps / 30)
        self._matrix *= 1 - rate * self._weight_decay
        self._matrix -= rate * (rows @ (self._mean / spread) @ columns.T)

    def _change_bases(self) -> None:
        bases = [_eigenvectors(covariance) for covariance in self._covariances]
        rows, columns = (old.T @ new for old, new in zip(self._bases, bases, strict=True))
        self._mean = rows.T @ self._mean @ columns
        self._square = (rows * rows).T @ self._square @ (columns * columns)
        self._bases = bases


def _eigenvectors(covariance: Matrix) -> Matrix:
    vectors = np.linalg.eigh(covariance)[1]
    # Denormal numbers would slow every later product.
    return np.where(np.abs(vectors) < 1e-8, 0, vectors).astype(np.float32)
