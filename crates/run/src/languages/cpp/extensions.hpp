// The functions of GCC's library that contest code calls. Other libraries use the same names for
// their own ends, so the headers that do are read before the names are taken.
#include <algorithm>
#include <chrono>
#include <numeric>

namespace std {
template <class Number> constexpr Number gridjudge_gcd(Number a, Number b) {
    return b == 0 ? a : gridjudge_gcd<Number>(b, a % b);
}

template <class Number> constexpr Number gridjudge_lg(Number n) {
    return n > 1 ? 1 + gridjudge_lg<Number>(n / 2) : 0;
}
} // namespace std

#define __gcd gridjudge_gcd
#define __lg gridjudge_lg
