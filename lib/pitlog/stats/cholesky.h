// Solves systems whose matrix is symmetric and positive definite.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace pitlog {

class Cholesky {
 public:
  /// `matrix` is `size` rows of `size` numbers; only its lower half is read.
  Cholesky(std::vector<double> matrix, std::size_t size) : lower_(std::move(matrix)), size_(size) {
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        const double rest = row(i)[j] - dot(row(i), row(j), j);
        lower_[i * size + j] = i == j ? std::sqrt(std::max(rest, 1e-12)) : rest / row(j)[j];
      }
    }
  }

  [[nodiscard]] std::vector<double> solve(std::vector<double> x) const {
    forward(x);
    for (std::size_t i = size_; i-- > 0;) {
      x[i] /= row(i)[i];
      for (std::size_t j = 0; j < i; ++j) x[j] -= row(i)[j] * x[i];
    }
    return x;
  }

  /// x' M^-1 x: the variance of the combination x of the estimates, if M is their information.
  [[nodiscard]] double variance(std::vector<double> x) const {
    forward(x);
    return dot(x.data(), x.data(), size_);
  }

 private:
  [[nodiscard]] const double* row(std::size_t i) const { return lower_.data() + i * size_; }
  static double dot(const double* a, const double* b, std::size_t count) {
    return std::transform_reduce(a, a + count, b, 0.0);
  }

  void forward(std::vector<double>& x) const {
    for (std::size_t i = 0; i < size_; ++i) x[i] = (x[i] - dot(row(i), x.data(), i)) / row(i)[i];
  }

  std::vector<double> lower_;
  std::size_t size_;
};

}  // namespace pitlog
