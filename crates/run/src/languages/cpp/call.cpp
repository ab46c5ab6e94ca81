// Calls a solution's function as LeetCode does. The solution comes last, so that its macros and
// names cannot reach this code.
#ifndef NO_PRELUDE
#include <prelude.hpp>
#endif

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace gridjudge {
using Grid = std::vector<std::vector<GRIDJUDGE_CELL>>;

inline std::string written(bool answer) { return answer ? "true" : "false"; }

inline std::string written(const std::vector<int> &answer) {
    std::string line = "[";
    for (const int value : answer) {
        line += std::to_string(value);
        line += ',';
    }
    line.resize(line.size() - (answer.empty() ? 0 : 1));
    return line + ']';
}
} // namespace gridjudge

static std::string gridjudge_call(gridjudge::Grid &gridjudge_grid);

int main() {
    // Its prints are then read, and must survive a crash.
    if (std::getenv("GRIDJUDGE_OBSERVED")) std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::FILE *cases = std::fopen("cases", "rb");
    std::FILE *answers = std::fopen("answers", "ab");
    std::string line;
    std::vector<int> cells;
    for (;;) {
        line += '\n';
        std::fwrite(line.data(), 1, line.size(), answers);
        std::fflush(answers);
        unsigned size[2];
        if (std::fread(size, 4, 2, cases) != 2) return 0;
        cells.resize(std::size_t{size[0]} * size[1]);
        if (std::fread(cells.data(), 4, cells.size(), cases) != cells.size()) return 1;
        gridjudge::Grid grid;
        grid.reserve(size[0]);
        for (auto row = cells.begin(); row != cells.end(); row += size[1]) {
            grid.emplace_back(row, row + size[1]);
        }
        line = gridjudge_call(grid);
    }
}

#ifndef NO_PRELUDE
using namespace std;
#endif

// The solution's own `main` is never called. With a deduced type, it needs no `return`.
#define main(...) gridjudge_unused(); auto gridjudge_main(__VA_ARGS__)
#include "solution.cpp"

static std::string gridjudge_call(gridjudge::Grid &gridjudge_grid) {
    return gridjudge::written(GRIDJUDGE_FUNCTION(gridjudge_grid));
}
