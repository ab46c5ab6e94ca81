// What LeetCode includes for a solution, with the headers that are slow to compile on demand.
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
#if __cplusplus >= 201703L
#include <optional>
#include <string_view>
#endif
#if __cplusplus >= 202002L && __has_include(<ranges>)
#include <bit>
#include <ranges>
#include <span>
#endif
#ifdef GRIDJUDGE_EVERY_HEADER
#include <atomic>
#include <cfloat>
#include <chrono>
#include <cinttypes>
#include <complex>
#include <condition_variable>
#include <ctime>
#include <forward_list>
#include <future>
#include <mutex>
#include <random>
#include <regex>
#include <stdexcept>
#include <thread>
#include <typeinfo>
#include <valarray>
#if __cplusplus >= 201703L
#include <any>
#include <charconv>
#include <variant>
#endif
#if __cplusplus >= 202002L && __has_include(<expected>)
#include <expected>
#endif
#if __cplusplus >= 202002L && __has_include(<format>)
#include <format>
#endif
#if __cplusplus >= 202002L && __has_include(<numbers>)
#include <numbers>
#endif
#if __cplusplus >= 202002L && __has_include(<print>)
#include <print>
#endif
#endif
