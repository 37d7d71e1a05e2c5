#pragma once

#include <gtest/gtest.h>

#include <initializer_list>

#include "core/random.h"
#include "hymm/matrix.h"

namespace hymm::testing {

Matrix matrix_of(std::initializer_list<std::initializer_list<float>> rows);
/// Standard normal entries.
Matrix random_matrix(int rows, int cols, Random& random);
::testing::AssertionResult near(MatrixView actual, MatrixView expected, double tolerance);

}  // namespace hymm::testing
