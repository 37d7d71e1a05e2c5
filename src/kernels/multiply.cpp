// The matrix product: register tiles of broadcast A times vectors of B (Goto and van de Geijn).
#include "kernels/multiply.h"

#include <algorithm>
#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/multiply.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

constexpr int kTileRows = 6;
// 6 x 4 sums fit the 32 registers of AVX-512 and NEON; the other targets have 16.
constexpr int kTileVectors = HWY_ARCH_ARM_A64 || kWidth == 16 ? 4 : 2;
constexpr int kPanelCols = kTileVectors * kWidth;
constexpr int kPanelDepth = 256;
constexpr int kBlockRows = 64 * kTileRows;  // of A, which stay in the second-level cache

struct Tile {
  const float* a;
  std::ptrdiff_t a_row_step;
  std::ptrdiff_t a_col_step;
  const float* b;
  std::ptrdiff_t b_row_step;
  float* c;
  std::ptrdiff_t c_row_step;
  int depth;
  bool add;
};

template <int kRows, int kVectors>
HWY_NOINLINE void multiply_tile(const Tile& tile) {
  Vector sums[kRows][kVectors];
  HYMM_UNROLL for (int r = 0; r < kRows; ++r) {
    HYMM_UNROLL for (int v = 0; v < kVectors; ++v) {
      sums[r][v] = tile.add ? load(tile.c + r * tile.c_row_step + v * kWidth) : splat(0);
    }
  }
  const float* a = tile.a;
  const float* b = tile.b;
  for (int k = 0; k < tile.depth; ++k, a += tile.a_col_step, b += tile.b_row_step) {
    Vector right[kVectors];
    HYMM_UNROLL for (int v = 0; v < kVectors; ++v) right[v] = load(b + v * kWidth);
    HYMM_UNROLL for (int r = 0; r < kRows; ++r) {
      const Vector left = splat(a[r * tile.a_row_step]);
      HYMM_UNROLL for (int v = 0; v < kVectors; ++v) {
        sums[r][v] = hn::MulAdd(left, right[v], sums[r][v]);
      }
    }
  }
  float* const c = tile.c;
  const std::ptrdiff_t c_row_step = tile.c_row_step;
  HYMM_UNROLL for (int r = 0; r < kRows; ++r) {
    HYMM_UNROLL for (int v = 0; v < kVectors; ++v) {
      store(sums[r][v], c + r * c_row_step + v * kWidth);
    }
  }
}

/// Finds the instance of multiply_tile for a tile at the edge.
template <int kRows = kTileRows, int kVectors = kTileVectors>
HWY_INLINE void multiply_any_tile(const Tile& tile, int rows, int vectors) {
  if constexpr (kRows > 1) {
    if (rows < kRows) return multiply_any_tile<kRows - 1, kTileVectors>(tile, rows, vectors);
  }
  if constexpr (kVectors > 1) {
    if (vectors < kVectors) return multiply_any_tile<kRows, kVectors - 1>(tile, kRows, vectors);
  }
  multiply_tile<kRows, kVectors>(tile);
}

/// Fills each row's last vector up with zeros. Rows this short would not repay a call to memcpy.
HWY_INLINE void copy_padded(const float* from, std::ptrdiff_t from_step, int rows, int cols,
                            float* HWY_RESTRICT to, int to_step) {
  for (int r = 0; r < rows; ++r, from += from_step, to += to_step) {
    for (int c = 0; c < cols; c += kWidth) store(load_some(from + c, cols - c), to + c);
  }
}

/// Copies part of B into rows of `width` floats, padded with zeros.
void pack_panel(const float* b, const Factor& steps, int depth, int cols, int width,
                float* HWY_RESTRICT panel) {
  if (steps.col_step == 1) return copy_padded(b, steps.row_step, depth, cols, panel, width);
  if (cols < width) std::fill_n(panel, depth * width, 0.0F);
  transpose_block(b, steps.col_step, cols, depth, panel, width);
}

/// One panel of B against a block of rows of A. `tile` points at their first elements.
void multiply_panel(Tile tile, int rows, int cols) {
  const int vectors = (cols + kWidth - 1) / kWidth;
  for (int row = 0; row < rows; row += kTileRows) {
    const int tile_rows = std::min(kTileRows, rows - row);
    if (cols % kWidth == 0) {
      multiply_any_tile(tile, tile_rows, vectors);
    } else {  // the last vector would overrun the rows of C
      HWY_ALIGN float spare[kTileRows * kPanelCols];
      Tile ragged = tile;
      ragged.c = spare;
      ragged.c_row_step = kPanelCols;
      if (tile.add) copy_padded(tile.c, tile.c_row_step, tile_rows, cols, spare, kPanelCols);
      multiply_any_tile(ragged, tile_rows, vectors);
      for (int r = 0; r < tile_rows; ++r) {
        for (int c = 0; c < cols; c += kWidth) {
          store_some(load(spare + r * kPanelCols + c), tile.c + r * tile.c_row_step + c, cols - c);
        }
      }
    }
    tile.a += kTileRows * tile.a_row_step;
    tile.c += kTileRows * tile.c_row_step;
  }
}

void multiply_blocks(const Factor& a, const Factor& b, MutableMatrixView c, bool add) {
  HWY_ALIGN float panel[kPanelDepth * kPanelCols];
  const int passes = (a.cols + kPanelDepth - 1) / kPanelDepth;
  const int pass_depth = (a.cols + passes - 1) / passes;
  for (int row = 0; row < c.rows; row += kBlockRows) {
    const int rows = std::min(kBlockRows, c.rows - row);
    for (int k = 0; k < a.cols; k += pass_depth) {
      for (int col = 0; col < c.cols; col += kPanelCols) {
        const int cols = std::min(kPanelCols, c.cols - col);
        Tile tile{.a = a.data + row * a.row_step + k * a.col_step,
                  .a_row_step = a.row_step,
                  .a_col_step = a.col_step,
                  .b = b.data + k * b.row_step + col * b.col_step,
                  .b_row_step = b.row_step,
                  .c = &c(row, col),
                  .c_row_step = c.stride,
                  .depth = std::min(pass_depth, a.cols - k),
                  .add = add || k > 0};
        // Rows far apart share cache sets, so a panel that is used often is worth its copy.
        const bool scattered = b.row_step > 2 * kPanelCols && rows > 8 * kTileRows;
        if (b.col_step != 1 || cols % kWidth != 0 || scattered) {
          const int width = (cols + kWidth - 1) / kWidth * kWidth;
          pack_panel(tile.b, b, tile.depth, cols, width, panel);
          tile.b = panel;
          tile.b_row_step = width;
        }
        multiply_panel(tile, rows, cols);
      }
    }
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

HWY_EXPORT(multiply_blocks);

void multiply(Factor a, Factor b, MutableMatrixView c) {
  assert(a.cols == b.rows && a.rows == c.rows && b.cols == c.cols);
  if (a.cols > 0) return HWY_DYNAMIC_DISPATCH(multiply_blocks)(a, b, c, false);
  for (int r = 0; r < c.rows; ++r) std::ranges::fill(c.row(r), 0.0F);
}

void multiply_add(Factor a, Factor b, MutableMatrixView c) {
  assert(a.cols == b.rows && a.rows == c.rows && b.cols == c.cols);
  if (a.cols > 0) HWY_DYNAMIC_DISPATCH(multiply_blocks)(a, b, c, true);
}

Matrix product(Factor a, Factor b) {
  Matrix c = Matrix::uninitialized(a.rows, b.cols);
  multiply(a, b, c);
  return c;
}

}  // namespace hymm::kernels
#endif
