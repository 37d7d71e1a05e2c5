// Which CPU targets the kernels are compiled for. Include it before any Highway header.
#pragma once

// SSSE3 adds little to the portable path. Tiles need a vector width that is known when compiling,
// so CPUs with SVE take the NEON path.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

#define HYMM_UNROLL _Pragma("GCC unroll 16")

// The whole body of a public kernel: calls the function of that name for this CPU's best target.
#define HYMM_DISPATCH(function, ...) \
  HWY_EXPORT(function);              \
  return HWY_DYNAMIC_DISPATCH(function)(__VA_ARGS__)
