#include "formats/costs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <vector>

#include "model/cost_plane.hpp"
#include "model/terrain.hpp"
#include "model/tiles.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

class CostsReader {
 public:
  CostsReader(const Source& source, std::string_view text, Board& board)
      : source_(source), rest_(text), board_(board) {}

  void read() && {
    const char* begin = begin_of(rest_);
    expect('[', "a list of rows for 'costs', such as [[1, 2], [3, 4]]");
    std::int32_t row = 0;
    for (; row == 0 ? !peek(']') : take(','); ++row) {
      if (row == board_.rows())
        fail(fmt::format("costs has more rows than the grid, which has {}", row));
      read_row(row);
    }
    expect(']', "a comma or ']'");
    if (row < board_.rows()) {
      source_.fail(begin, fmt::format("costs has {}, but the grid has {}", counted(row, "row"),
                                      board_.rows()));
    }
    if (!trim(rest_).empty()) fail("expected nothing after the costs");
  }

 private:
  void read_row(std::int32_t row) {
    expect('[', "a row of costs, such as [1, 2]");
    const char* begin = begin_of(rest_) - 1;
    row_.clear();
    while (row_.empty() ? !peek(']') : take(',')) {
      if (std::ssize(row_) == board_.cols()) {
        fail(fmt::format("row {} of costs is longer than the grid's, which has {}", row,
                         counted(board_.cols(), "cell")));
      }
      row_.push_back(read_cost({row, static_cast<std::int32_t>(row_.size())}));
    }
    expect(']', "a comma or ']'");
    if (std::ssize(row_) < board_.cols()) {
      source_.fail(
          begin, fmt::format("row {} of costs has {}, but the grid's has {}", row,
                             counted(std::ssize(row_), "number"), counted(board_.cols(), "cell")));
    }
    board_.add_costs({row, 0}, row_);
  }

  double read_cost(Cell at) {
    std::size_t size = 0;
    while (size < rest_.size() && rest_[size] != ',' && rest_[size] != ']') ++size;
    const std::string_view word = trim(rest_.substr(0, size));
    const std::optional<double> cost = parse_cost(word);
    if (!cost)
      fail(fmt::format("the cost at {} is {}, which is not a number", to_string(at), quote(word)));
    rest_.remove_prefix(size);
    if (is_valid_cost(*cost)) return *cost;
    // Maps often have 0 under their walls, where no step is ever paid for.
    if (*cost == 0 && !type_at(board_, at).can_hold()) return 1;
    source_.placing(begin_of(word), [&] { check_cost(*cost, at); });
    return *cost;
  }

  void skip_spaces() {
    while (!rest_.empty() && is_space(rest_[0])) rest_.remove_prefix(1);
  }
  bool peek(char mark) {
    skip_spaces();
    return rest_.starts_with(mark);
  }
  bool take(char mark) {
    if (!peek(mark)) return false;
    rest_.remove_prefix(1);
    skip_spaces();
    return true;
  }
  void expect(char mark, std::string_view what) {
    if (!peek(mark)) fail(fmt::format("expected {}", what));
    rest_.remove_prefix(1);
  }
  [[noreturn]] void fail(std::string message) const {
    source_.fail(begin_of(rest_), std::move(message));
  }

  const Source& source_;
  std::string_view rest_;
  Board& board_;
  std::vector<double> row_;
};

}  // namespace

std::optional<double> parse_cost(std::string_view text) {
  if (const std::optional<std::int64_t> whole = parse_integer(text))
    return static_cast<double>(*whole);
  const double sign = text.starts_with('-') ? -1 : 1;
  const std::string word = lower_case(text.substr(sign < 0 ? 1 : 0));
  if (word == "inf" || word == "infinity") return sign * std::numeric_limits<double>::infinity();
  if (word == "nan") return std::numeric_limits<double>::quiet_NaN();
  return parse_real(text);
}

std::string describe_cost(double cost) {
  return cost == std::floor(cost) ? fmt::format("{}", cost) : fmt::format("{:.10g}", cost);
}

void read_costs(const Source& source, std::string_view text, Board& board) {
  CostsReader(source, text, board).read();
}

std::string write_costs(const Board& board) {
  const CostPlane& plane = *BoardPlanes::costs(board);
  std::vector<double> costs(static_cast<std::size_t>(board.cols()));
  std::string out = "[";
  for (std::int32_t row = 0; row < board.rows(); ++row) {
    plane.read(index_of(board, {row, 0}), std::span(costs));
    fmt::format_to(std::back_inserter(out), "[{}],", fmt::join(costs, ","));
  }
  out.back() = ']';
  return out;
}

}  // namespace carom
